per_device_train_batch_size: 16
learning_rate: 7e-4
num_train_epochs: 1
warmup_steps: 0.1
eval_steps: 0.25
