"""Chat models behind an OpenAI-compatible endpoint that the user names."""
