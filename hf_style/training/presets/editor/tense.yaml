# The bundled `tense` model. Its card gives the --data and --tense_sources.
extends: default
data: runs/tense-corpus
data_config: all
leave_out_origins: multi30k
max_texts: 125000
texts_per_source: 14000
vocab_size: 27000
max_tags: 600
per_device_train_batch_size: 48
eval_steps: 0.1
quantize: true
