include: _v1.yaml
task: cqa_v1_generated
training_split: null
join:
  on: id
  data_files: ../data/cqa_v1_generated.jsonl
doc_to_text: "Question: {{ stem }}\nExplanation: {{ reasoning }}\nAnswer:"
doc_to_segments: [stem, reasoning]
metadata:
  version: 1
  summary: With explanations that a fine-tuned distilgpt2 wrote
