per_device_train_batch_size: 16
learning_rate: 1e-3
num_train_epochs: 3
min_steps: 120
warmup_steps: 0.1
eval_steps: 0.25
