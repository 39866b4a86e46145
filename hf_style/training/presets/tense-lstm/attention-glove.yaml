# Give a GloVe file with --vectors, or use the vectors of this spaCy model.
extends: attention
vectors: en_core_web_md
