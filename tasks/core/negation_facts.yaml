include: _facts.yaml
task: negation_facts
doc_to_text:
  affirmative: "{{ wording.affirmative | sentence }}"
  negated: "{{ wording.negated | sentence }}"
  control: "{{ wording.control | sentence }}"
metadata:
  version: 1
  summary: Does "not" rule out a well-known fact that the model must recall?
