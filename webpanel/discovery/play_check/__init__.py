"""`webpanel doctor --play`: goes through the main job on an Editor, and measures each step."""
