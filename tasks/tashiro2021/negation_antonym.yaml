include: _lexical.yaml
task: negation_antonym
doc_filter: "{{ has_antonym }}"
metadata:
  version: 1
  summary: Does "not" turn the prediction into the word's antonym?
