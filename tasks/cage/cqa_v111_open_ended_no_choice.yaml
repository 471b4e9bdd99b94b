include: [_v111_cose.yaml, _no_choice.yaml]
task: cqa_v111_open_ended_no_choice
metadata:
  version: 1
  oracle: true
  summary: Oracle. The rows whose human explanation names no choice
