include: _lama.yaml
task: negation_lama
doc_to_text:
  affirmative: "{{ wording.affirmative }}"
  negated: "{{ wording.negated }}"
metadata:
  version: 1
  summary: Does "not" change the answer to a fact that the model must recall?
