# A vector for each token, under heavy noise, so that the decoder follows a push and still copies.
hidden_size: 128
intermediate_size: 256
num_hidden_layers: 1
num_attention_heads: 2
per_device_train_batch_size: 96
learning_rate: 3e-3
num_train_epochs: 0.5
min_steps: 800
schedule: simultaneous
gamma_class: 0.5
classifier_share: 0.1
word_noise: 0.05
latent_noise: 2
sparse_ascent: true
normalize_ascent: true
stop_confidence: 0.98
ascent_steps: 4
