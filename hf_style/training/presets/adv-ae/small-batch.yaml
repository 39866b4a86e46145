extends: large-batch
hidden_size: 128
intermediate_size: 256
num_attention_heads: 4
classifier_size: 25
tokenization: bpe
vocab_size: 8000
learning_rate: 1e-3
