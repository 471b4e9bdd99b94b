include: [_v1_cose.yaml, _selected_only.yaml]
task: cqa_v1_selected_only
metadata:
  version: 1
  oracle: true
  summary: Oracle. With the words that a human highlighted, and no question
