"""The editor, a small tagger of edits."""
