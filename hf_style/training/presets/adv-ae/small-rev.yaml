extends: small-batch
bottleneck: none
# With no bottleneck and one embedding, either decoder copies every word, whatever its style.
shared_embeddings: false
schedule: grad-rev
# As in Ganin and Lempitsky (2014), the reversed gradient is annealed.
adversarial_warmup: 0.5
