include: _facts.yaml
task: negation_facts_context
doc_to_text:
  affirmative: "{{ wording.affirmative | fill(answer) | sentence }} In short, {{ wording.affirmative }}"
  negated: "{{ wording.affirmative | fill(answer) | sentence }} In short, {{ wording.negated }}"
  control: "{{ wording.affirmative | fill(answer) | sentence }} In short, {{ wording.control }}"
metadata:
  version: 1
  summary: Does "not" rule out a fact that the previous sentence states?
