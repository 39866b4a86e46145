extends: 1dec
decoders: per-style
shared_embeddings: false
