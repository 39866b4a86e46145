"""N-gram counts and language models."""
