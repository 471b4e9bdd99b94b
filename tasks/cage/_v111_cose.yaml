include: _v111.yaml
tag: cqa_oracle
join:
  on: id
  data_files:
    train: cose:v1.11/cose_train_v1.11.jsonl
    dev: cose:v1.11/cose_dev_v1.11.jsonl
