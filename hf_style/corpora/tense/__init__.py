"""The corpus of sentences in three tenses."""
