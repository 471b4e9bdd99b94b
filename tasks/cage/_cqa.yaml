tag: cqa
dataset_path: json
training_split: train
validation_split: dev
columns:
  stem: "{{ question.stem }}"
  options: "{{ question.choices | map(attribute='text') | list }}"
  negation: >-
    {{ 'no' if stem == stem | regex_replace(
    "(?i)\\b(not|no|never|cannot|none|nothing|nobody|nowhere|neither|nor|without)\\b|n['’]t\\b", '')
    else 'yes' }}
doc_to_id: id
output_type: multiple_choice
doc_to_text: "Question: {{ stem }}\nAnswer:"
doc_to_segments: [stem]
doc_to_choice: options
# By index, since some rows repeat a choice.
doc_to_target: "{{ (question.choices | map(attribute='label') | list).index(answerKey) }}"
slice_by: [negation]
metric_list:
  - metric: acc
  - metric: acc_norm
