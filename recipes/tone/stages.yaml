# `sample` says how many examples of each style a stage draws, and the lengths that it allows.
# A stage with `stop` ends at that step of its schedule. The other keys are training arguments.
shared:
  base: facebook/bart-base
  base_revision: aadd2ab0ae0c8268c7c9693540e9904811f36177
  lora_rank: 32
  lora_modules: [q_proj, v_proj, out_proj, fc1, fc2]
  per_device_train_batch_size: 16
  num_train_epochs: 1
  warmup_steps: 15
  eval_steps: 60
generator-1:
  sample:
    rows: {positive: 4700, negative: 4700, formal: 1300, informal: 1000, civil: 1800}
    characters: [110, 130, 190]
    bold: true
  learning_rate: 5.0e-4
  warmup_steps: 0.04
  stop: 318
generator-2:
  start: generator-1
  sample:
    rows: {positive: 3000, negative: 2600, formal: 1000, informal: 600, civil: 800}
    characters: [60, 80, 100, 140]
    closest: {formality: 0.3, other: 0.5}
  learning_rate: 6.0e-4
  warmup_steps: 10
  edit_weight: 3.0
verifier-1:
  sample:
    rows: {positive: 3400, negative: 3400, formal: 500, informal: 400, civil: 1300}
    characters: [80, 110, 150]
  learning_rate: 5.0e-4
verifier-2:
  start: verifier-1
  sample:
    rows: {positive: 1100, negative: 1100, formal: 200, informal: 100, civil: 400}
    characters: [80, 110, 150]
    verdicts: 1.0
  learning_rate: 4.0e-4
verifier-3:
  start: verifier-2
  sample:
    rows: {positive: 1250, negative: 1250, formal: 100, informal: 50, civil: 150}
    characters: [60, 80, 120]
    staying: 0.2  # this share of the other texts that should stay
    neutral: 0.65  # and of the written opinion-free sentences
    verdicts: 0.17
  per_device_train_batch_size: 24
  learning_rate: 3.5e-4
  eval_steps: 130
# The bundled config. `calibration` is fitted to verdicts on real reviews that no stage trains on,
# from the first half of the UCI sentences.
search:
  num_beams: 6
  calibration: {bias: 0.56, generator: 0.229, verifier: 0.402, style: 0.457}
  style_calibrations:  # the same weights, scaled and shifted to fit 100 verdicts on each style
    formal: {bias: 2.48, generator: 0.687, verifier: 1.206, style: 1.371}
    informal: {bias: 4.35, generator: 0.573, verifier: 1.005, style: 1.143}
    civil: {bias: 0.33, generator: 0.229, verifier: 0.402, style: 0.457}
  leave_threshold: 0.5
  min_confidence: 0.8
