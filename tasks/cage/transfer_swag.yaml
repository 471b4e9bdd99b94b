include: _swag.yaml
task: transfer_swag
dataset_path: allenai/swag
dataset_name: regular
training_split: train
validation_split: validation
metadata:
  version: 1
  summary: SWAG, from the Hub (Zellers et al. 2018)
