# Fatima (2021). It stops after seven epochs without gain, and keeps the best weights.
hidden_size: 512
num_hidden_layers: 2
attention: false
attention_size: 512
lowercase: true
vocab_size: 8000
per_device_train_batch_size: 128
learning_rate: 1e-3
lr_scheduler_type: exponential
warmup_steps: 0
num_train_epochs: 50
patience: 7
eval_steps: 0.02
