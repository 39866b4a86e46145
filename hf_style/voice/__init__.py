"""Active and passive voice."""
