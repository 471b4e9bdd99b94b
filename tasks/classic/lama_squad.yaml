include: _sentences.yaml
task: lama_squad
dataset_path: lama:Squad/test.jsonl
metadata:
  version: 1
  summary: Negated LAMA, SQuAD, over the whole vocabulary (Kassner and Schütze 2020)
