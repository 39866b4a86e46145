"""Verb groups, their subjects and their clauses: how to find them, and how to write them."""
