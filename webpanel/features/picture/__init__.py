"""The live picture, and what can be clicked in it."""
