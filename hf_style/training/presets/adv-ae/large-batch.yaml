# Rublack (2019), section 5.3. The thesis gives no epochs, batch size or learning rate.
hidden_size: 512
intermediate_size: 1024
num_hidden_layers: 2
num_attention_heads: 8
bottleneck: average
classifier_size: 50
schedule: alternate-batch
single_style_batches: true
gamma_adv: 4
tokenization: words
vocab_size: 10000
num_train_epochs: 20
per_device_train_batch_size: 128
dropout: 0.1
learning_rate: 5e-4
warmup_steps: 0.02
