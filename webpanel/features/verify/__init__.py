"""Compiling, running tests, and the one verdict on both."""
