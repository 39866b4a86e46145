# The thesis's classifier, and a smaller language model that a CPU trains in minutes.
lm_width: 256
n_lm_layers: 1
n_common_words: 1000
dropout: 0
learning_rate: 5e-3
warmup_steps: 0.03
num_train_epochs: 2
weight_decay: 0.05
min_steps: 300
