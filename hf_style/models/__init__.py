"""A folder for each architecture, and what they share."""
