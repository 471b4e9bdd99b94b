include: _v1.yaml
tag: cqa_oracle
join:
  on: id
  data_files:
    train: cose:v1.0/cose_train_v1.0.jsonl
    dev: cose:v1.0/cose_dev_v1.0.jsonl
