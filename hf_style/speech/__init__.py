"""Direct and reported speech."""
