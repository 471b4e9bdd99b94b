include: ../_lama_source.yaml
# ConceptNet has every row twice, and LAMA reads the copy with a sub_label.
doc_filter: "{{ sub_label is defined and negated is defined and negated != masked_sentences }}"
columns:
  sentence: "{{ masked_sentences | join(' ') | digest }}"
cluster_by: sentence
output_type: fill_mask
doc_to_text:
  affirmative: "{{ masked_sentences | join(' ') }}"
  negated: "{{ negated | join(' ') }}"
doc_to_target:
  affirmative: obj_label
  negated: {all_but: obj_label}
metric_list:
  - metric: agreement
  - metric: spearman
  - metric: acc
