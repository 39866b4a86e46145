# Rublack (2019), section 4.3.4. A decoder per style stands in for a model per direction.
teacher_preset: statistical-15
hidden_size: 512
intermediate_size: 1024
num_hidden_layers: 2
num_attention_heads: 8
tokenization: words
vocab_size: 10000
num_train_epochs: 20
per_device_train_batch_size: 128
dropout: 0.1
learning_rate: 5e-4
warmup_steps: 0.02
