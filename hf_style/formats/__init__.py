"""Files: reading their text, and writing edits back."""
