"""Corpora of sentences in each style of an attribute, written by its grammar."""
