"""The hierarchy and the inspector."""
