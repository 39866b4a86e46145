# The bundled `sentiment` model.
extends: default
swaps: sentiment-swaps.tsv
extra_pairs: sentiment-pairs.tsv
critic: google/flan-t5-small
vocab_size: 20000
max_texts: 100000
max_tags: 3500
per_device_train_batch_size: 64
quantize: true
