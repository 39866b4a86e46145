"""Documents, which are rewritten as one text."""
