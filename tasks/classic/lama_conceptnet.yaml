include: _sentences.yaml
task: lama_conceptnet
dataset_path: lama:ConceptNet/test.jsonl
metadata:
  version: 1
  summary: Negated LAMA, ConceptNet, over the whole vocabulary (Kassner and Schütze 2020)
