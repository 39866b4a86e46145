per_device_train_batch_size: 32
learning_rate: 5e-4
num_train_epochs: 2
min_steps: 200
warmup_steps: 0.1
eval_steps: 0.25
