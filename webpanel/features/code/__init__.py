"""Running a person's C#."""
