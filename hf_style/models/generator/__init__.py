"""A pretrained language model that writes rewrites, and the search among them."""
