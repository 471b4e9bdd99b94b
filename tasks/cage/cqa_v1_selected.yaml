include: [_v1_cose.yaml, _selected.yaml]
task: cqa_v1_selected
metadata:
  version: 1
  oracle: true
  summary: Oracle. With the words that a human highlighted
