"""Sentiment, formality and civility."""
