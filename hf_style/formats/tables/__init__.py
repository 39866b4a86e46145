"""Tables: one column is read, and others are added."""
