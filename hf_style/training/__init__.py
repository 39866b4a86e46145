"""One arguments class and one trainer per method."""
