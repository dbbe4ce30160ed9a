"""The record of what was done to an Editor."""
