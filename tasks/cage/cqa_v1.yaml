include: _v1.yaml
task: cqa_v1
metadata:
  version: 1
  summary: CommonsenseQA v1.0, dev set
