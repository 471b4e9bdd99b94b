# Every stage on a few questions, to check the set-up. Its figures mean nothing.
task: cqa_v1
limit: 48
explainer:
  model: distilbert/distilgpt2
  batch_size: 12
  checkpoints: 2
classifier:
  model: distilbert/distilbert-base-uncased
  batch_size: 12
transfer:
  - task: transfer_swag_sample
    optional: true
