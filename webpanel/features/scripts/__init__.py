"""Reading a project's scripts."""
