"""The values that every part shares, and how a draft is accepted or declined."""
