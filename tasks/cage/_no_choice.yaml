include: _open_ended.yaml
doc_filter: >-
  {{ not question.choices | map(attribute='text') | map('lower')
  | select('in', explanation['open-ended'] | lower) | list }}
