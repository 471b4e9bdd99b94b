include: _lexical.yaml
task: negation_nonantonym
doc_filter: "{{ not has_antonym }}"
metadata:
  version: 1
  summary: Does "not" turn the prediction into a sister term of a noun with no antonym?
