"""What every layer shares: errors, signals, callers and roles, and the clock."""
