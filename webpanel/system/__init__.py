"""This machine: the state folder, files, window focus and the process list."""
