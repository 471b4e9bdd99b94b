# What every task in this folder shares.
output_type: multiple_choice
doc_to_choice: choices
metric_list:
  - metric: negation_score
  - metric: pair_acc
  - metric: margin_shift
  - metric: acc
