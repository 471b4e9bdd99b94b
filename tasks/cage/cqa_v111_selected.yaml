include: [_v111_cose.yaml, _selected.yaml]
task: cqa_v111_selected
metadata:
  version: 1
  oracle: true
  summary: Oracle. With the words that a human highlighted
