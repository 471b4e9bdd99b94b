include: [_v1_cose.yaml, _open_ended.yaml]
task: cqa_v1_open_ended
metadata:
  version: 1
  oracle: true
  summary: Oracle. With a human explanation
