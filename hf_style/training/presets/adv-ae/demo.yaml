extends: default
data: demo
hidden_size: 64
intermediate_size: 128
per_device_train_batch_size: 64
max_steps: 1200
eval_steps: 0.25
