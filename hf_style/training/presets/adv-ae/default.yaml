# The gate can leave a word out but not disguise it, so fooling the adversary removes the style.
hidden_size: 128
intermediate_size: 256
num_hidden_layers: 1
num_attention_heads: 2
bottleneck: gate
classifier_size: 64
adversarial_loss: uniform
gamma_adv: 3
word_noise: 0.03
learning_rate: 3e-3
num_train_epochs: 1
min_steps: 1200
