sources:
  blimp:
    url: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/{file}
    sha256:
      sentential_negation_npi_licensor_present.jsonl: c43405aca13ba4aa6ad87f9b051e4ba5fc458f24e683cfe0af23e6e09ec7268b
      sentential_negation_npi_scope.jsonl: 6c341ccc39c94bea45c0412986751bf2f6eca48626728e30e23d2b6a22c8b949
    licence: CC BY 4.0 (Warstadt et al. 2020)
doc_to_id: pairID
output_type: multiple_choice
doc_to_text: ""
target_delimiter: ""
doc_to_choice: ["{{ sentence_good }}", "{{ sentence_bad }}"]
doc_to_target: 0
metric_list:
  - metric: acc
