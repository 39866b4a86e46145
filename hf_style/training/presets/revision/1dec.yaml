# Rublack (2019), section 5.4: 100 epochs of reconstruction, then 100 of the classifier.
# Its η of 2.3 (200 with no bottleneck) suits the scale of its own latent; here η is chosen on the
# validation split unless --ascent_rate gives it.
hidden_size: 512
intermediate_size: 1024
num_hidden_layers: 2
num_attention_heads: 8
bottleneck: average
decoders: one
classifier_size: 50
schedule: alternate
classifier_share: 0.5
ascent_steps: 40
tokenization: bpe
vocab_size: 8000
num_train_epochs: 200
per_device_train_batch_size: 128
dropout: 0.1
learning_rate: 5e-4
warmup_steps: 0.02
