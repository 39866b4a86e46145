extends: large-batch
gamma_adv: 0
