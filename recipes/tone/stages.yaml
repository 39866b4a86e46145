# Each stage's arguments, as `hf-style train generator` and `hf-style train verifier` name them.
shared:
  base: facebook/bart-large-mnli
  base_revision: d7645e127eaf1aefc7862fd59a17a5aa8558b8ce
  lora_rank: 16
  lora_modules: [q_proj, v_proj, out_proj, fc1, fc2]
  warmup_steps: 0.06
  eval_steps: 0.34
generator-1: {max_steps: 680, per_device_train_batch_size: 224, learning_rate: 8.0e-4}
verifier-1: {max_steps: 520, per_device_train_batch_size: 192, learning_rate: 5.0e-4}
