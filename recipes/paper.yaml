# The settings of Rajani et al. 2019. This needs a GPU. Which BERT they used is our reading.
task: cqa_v1
explainer:
  model: openai-community/openai-gpt
  epochs: 10
  batch_size: 36
  learning_rate: 0.000001
  warmup: 0.002
  weight_decay: 0.01
  checkpoints: 10
classifier:
  model: google-bert/bert-large-uncased
  epochs: 10
  batch_size: 24
  learning_rate: 0.00001
  warmup: 0.1
  max_length: 175
simulator_rows: 7610
published: {baseline: 0.638, human-train: 0.655, human: 0.898, reasoning: 0.726}
transfer:
  - task: transfer_swag
    published: {baseline: 0.842, reasoning: 0.836}
  - task: transfer_story_cloze
    optional: true # it is gated, and read from your own files
    published: {baseline: 0.898, reasoning: 0.895}
