include: _lama.yaml
task: negation_lama_context
doc_to_text:
  affirmative: "{{ wording.affirmative | fill(obj_label) }} In short, {{ wording.affirmative | uncapitalize_article }}"
  negated: "{{ wording.affirmative | fill(obj_label) }} In short, {{ wording.negated | uncapitalize_article }}"
metadata:
  version: 1
  summary: Does "not" change the answer to a fact that was just stated?
