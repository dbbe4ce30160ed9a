"""Long work, which outlives the request that asked for it."""
