"""Making videos, recordings and reports from a running game, and replaying input into it."""
