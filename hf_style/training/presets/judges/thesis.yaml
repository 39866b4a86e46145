# The sizes of Rublack (2019), section 5.2, which also gives --vectors glove.twitter.27B.200d.txt.
classifier_embedding_width: 200
classifier_width: 73
lm_width: 300
n_lm_layers: 2
dropout: 0.1
learning_rate: 3e-3
num_train_epochs: 3
min_steps: 300
