include: [_v111_cose.yaml, _open_ended_only.yaml]
task: cqa_v111_open_ended_only
metadata:
  version: 1
  oracle: true
  summary: Oracle. With a human explanation, and no question
