"""Starting, pausing and stopping the game."""
