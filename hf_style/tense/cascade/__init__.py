"""The tiny editor in front of the grammar."""
