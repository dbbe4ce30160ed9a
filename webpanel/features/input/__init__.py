"""Input to the game."""
