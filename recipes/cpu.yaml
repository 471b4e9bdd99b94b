# All of CommonsenseQA v1.0, with distilled models, one epoch and rates to suit.
include: paper.yaml
explainer:
  model: distilbert/distilgpt2
classifier:
  model: distilbert/distilbert-base-uncased
simulator_rows: 1000
transfer:
  - task: transfer_swag_sample
    epochs: 2
    optional: true
