include: _neg1500.yaml
task: neg1500_temp
dataset_path: neg1500:NEG-1500-SIMP-TEMP.txt
metadata:
  version: 1
  summary: NEG-1500, pairs from a template (Shivagunde et al. 2023)
