"""Sharing an Editor with guests: links, who is there, and what they may see."""
