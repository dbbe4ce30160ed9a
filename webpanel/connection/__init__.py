"""Reaching one Editor: its choice of bridge, its state, and sharing its main thread."""
