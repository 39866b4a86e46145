per_device_train_batch_size: 48
learning_rate: 2.5e-4
weight_decay: 0.01
min_steps: 400
eval_steps: 0.25
