"""What the panel does with an Editor, a folder each."""
