"""The classifier and language model that score rewrites."""
