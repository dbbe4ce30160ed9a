"""Finding Editors, choosing one, and Diagnose."""
