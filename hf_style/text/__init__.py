"""Sentences, words, speech and protected spans."""
