"""Unity's Console: tailing it, keeping it and searching it."""
