"""The narrator's person, and the pronouns of the people in a text."""
