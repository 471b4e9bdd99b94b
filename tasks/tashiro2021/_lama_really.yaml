include: _lama.yaml
doc_to_target:
  affirmative: true_answers
  negated: {all_but: true_answers}
  control: true_answers
metric_list:
  - metric: negation_effect
  - metric: agreement
  - metric: control_agreement
