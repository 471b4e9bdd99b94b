include: _v111.yaml
task: cqa_v111
metadata:
  version: 1
  summary: CommonsenseQA v1.11, dev set
