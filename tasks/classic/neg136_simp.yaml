include: _neg136.yaml
task: neg136_simp
dataset_path: neg136:NEG-136-SIMP.tsv
# The article goes with each choice, so that it gives neither away.
doc_to_text:
  affirmative: "{{ context_aff | replace('(a|an)', '[MASK]') }}."
  negated: "{{ context_neg | replace('(a|an)', '[MASK]') }}."
doc_to_choice: ["{{ target_aff | with_article }}", "{{ target_neg | with_article }}"]
metadata:
  version: 1
  summary: NEG-136, simple category statements (Ettinger 2020)
