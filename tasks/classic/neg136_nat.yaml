include: _neg136.yaml
task: neg136_nat
dataset_path: neg136:NEG-136-NAT.tsv
doc_to_text:
  affirmative: "{{ context_aff }} [MASK]."
  negated: "{{ context_neg }} [MASK]."
doc_to_choice: ["{{ target_aff }}", "{{ target_neg }}"]
slice_by: [licensing]
metadata:
  version: 1
  summary: NEG-136, natural sentences (Ettinger 2020)
