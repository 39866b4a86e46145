extends: small-batch
bottleneck: none
schedule: grad-rev
# As in Ganin and Lempitsky (2014), the reversed gradient is annealed.
adversarial_warmup: 0.5
