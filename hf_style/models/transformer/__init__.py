"""The Transformer encoder and decoder, and the methods built on it."""
