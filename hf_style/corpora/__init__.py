"""Dataset builders and training data."""
