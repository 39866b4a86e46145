"""Corpora, users' files and the tokenizers trained on them."""
