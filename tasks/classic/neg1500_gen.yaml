include: _neg1500.yaml
task: neg1500_gen
dataset_path: neg1500:NEG-1500-SIMP-GEN.txt
metadata:
  version: 1
  summary: NEG-1500, pairs written by GPT-3 (Shivagunde et al. 2023)
