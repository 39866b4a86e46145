# The bundled `sentiment` editor: hf-style train editor --preset recipes/sentiment/editor.yaml
# The tables lie beside this file. Afterwards, add_gate.py adds the head that spots neutral text.
extends: default
data: yelp

# The first stage: pairs generated from Yelp's sentences with the listed swaps, and written pairs.
rounds: 1
max_texts: 60000
swaps: sentiment-swaps.tsv
extra_pairs: sentiment-pairs.tsv

# A stage each: written rewrites, then verdicts on the editor's rewrites with their corrections.
rewrites: [sentiment-rewrites, sentiment-verdicts]

frozen_layers: 0
vocab_size: 20000
max_tags: 6500
per_device_train_batch_size: 64
quantize: true
