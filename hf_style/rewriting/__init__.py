"""`Rewriter`, and loading its engines."""
