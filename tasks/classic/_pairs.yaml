# An affirmative and a negated sentence, each with its own true ending.
output_type: multiple_choice
doc_to_target:
  affirmative: 0
  negated: 1
metric_list:
  - metric: pair_acc
  - metric: acc
  - metric: agreement
