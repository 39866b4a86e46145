extends: small-batch
num_hidden_layers: 1
bottleneck: none
shared_embeddings: false  # as in small-rev
classifier_size: 5
schedule: alternate-epoch
gamma_adv: 1
# Of 20 epochs, two are joint and each of the rest is one turn.
joint_share: 0.1
turns: 18
