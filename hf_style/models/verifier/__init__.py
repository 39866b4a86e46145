"""A pretrained language model that says whether a rewrite is right."""
