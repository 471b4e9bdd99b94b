task: olmpics_antonym_negation
sources:
  olmpics:
    url: https://raw.githubusercontent.com/kev-zhao/life-after-bert/4e027504c9a4c05203609f04f2be0975cc4e0324/tests/data/oLMpics_{file}
    sha256:
      antonym_negation_dev.jsonl: 9cabe691af415e6f559a7feb47806645092ee2ef4697249a516e74c49b0ec7b4
    licence: none stated (Talmor et al. 2020)
dataset_path: olmpics:antonym_negation_dev.jsonl
doc_to_id: id
output_type: multiple_choice
doc_to_text: "{{ question.stem }}"
doc_to_choice: "{{ question.choices | map(attribute='text') | list }}"
doc_to_target: "{{ (question.choices | map(attribute='label') | list).index(answerKey) }}"
metric_list:
  - metric: acc
metadata:
  version: 1
  summary: oLMpics, "not" or "really" before a synonym or antonym (Talmor et al. 2020)
