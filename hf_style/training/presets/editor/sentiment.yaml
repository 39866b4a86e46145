# The bundled `sentiment` model.
extends: default
swaps: sentiment-swaps.tsv
extra_pairs: sentiment-pairs.tsv
rewrites: [sentiment-rewrites, sentiment-verdicts]
rounds: 1
frozen_layers: 0
vocab_size: 20000
max_texts: 60000
max_tags: 6500
per_device_train_batch_size: 64
quantize: true
