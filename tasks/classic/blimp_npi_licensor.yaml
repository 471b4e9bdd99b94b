include: _blimp.yaml
task: blimp_npi_licensor
dataset_path: blimp:sentential_negation_npi_licensor_present.jsonl
metadata:
  version: 1
  summary: BLiMP, "ever" needs a "not" (Warstadt et al. 2020)
