extends: 1dec
decoders: per-style
