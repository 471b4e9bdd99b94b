include: _lama_really.yaml
task: negation_lama_really
doc_to_text:
  affirmative: "{{ wording.affirmative }}"
  negated: "{{ wording.negated }}"
  control: "{{ wording.control }}"
metadata:
  version: 1
  summary: Does "not" change a recalled answer more than "really" does?
