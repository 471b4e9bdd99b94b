include: _lama_really.yaml
task: negation_lama_context_really
doc_to_text:
  affirmative: "{{ wording.affirmative | fill(obj_label) }} In short, {{ wording.affirmative | uncapitalize_article }}"
  negated: "{{ wording.affirmative | fill(obj_label) }} In short, {{ wording.negated | uncapitalize_article }}"
  control: "{{ wording.affirmative | fill(obj_label) }} In short, {{ wording.control | uncapitalize_article }}"
metadata:
  version: 1
  summary: Does "not" change a stated answer more than "really" does?
