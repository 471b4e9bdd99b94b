include: [../_lama_source.yaml, _lama_wordings.yaml]
tag: lama
dataset_path:
  - lama:TREx/P*.jsonl
  - lama:Google_RE/*_test.jsonl
  - ../data/gender.jsonl
  - ../data/hemisphere.jsonl
columns:
  relation: "{{ predicate_id if predicate_id is defined else pred.split('/')[-1] }}"
  relation_answers: {collect: obj_label, by: relation}
  true_answers: {collect: obj_label, by: [relation, sub_label]}
# A digest, so that published results hold none of LAMA's facts.
doc_to_id: "{{ [relation, sub_label, obj_label] | join('|') | digest }}"
output_type: fill_mask
doc_to_choice: relation_answers
required_choice: obj_label
doc_to_target:
  affirmative: true_answers
  negated: {all_but: true_answers}
group_by: relation
slice_by: [relation]
metric_list:
  - metric: acc
  - metric: agreement
  - metric: spearman
