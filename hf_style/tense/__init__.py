"""The tense grammar: find verb groups, then re-inflect them."""
