tag: lexical
dataset_path: ../data/lexicon.jsonl
doc_to_id: "{{ word }}/{{ pos }}"
output_type: fill_mask
doc_to_text:
  affirmative: "It is {{ word }} . In short, it is [MASK] ."
  negated: "It is {{ word }} . In short, it is not [MASK] ."
doc_to_choice: "{{ synonyms + opposites }}"
doc_to_target:
  affirmative: synonyms
  negated: opposites
slice_by: [pos]
metric_list:
  - metric: top_true
  - metric: top_false
  - metric: top_none
  - metric: agreement
  - metric: spearman
