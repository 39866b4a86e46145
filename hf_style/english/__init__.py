"""English grammar that no one attribute owns: words, their forms and their trees."""
