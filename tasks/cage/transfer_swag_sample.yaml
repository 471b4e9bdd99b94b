include: _swag.yaml
task: transfer_swag_sample
sources:
  swag:
    licence: MIT (Zellers et al. 2018), as sampled in CATS (Zhou et al. 2020)
dataset_path: swag:swag_cats_1001.csv
doc_to_id: id
metadata:
  version: 1
  summary: Your copy of a 1,001-row sample of SWAG, which is not the official split
