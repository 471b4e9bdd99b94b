include: _blimp.yaml
task: blimp_npi_scope
dataset_path: blimp:sentential_negation_npi_scope.jsonl
metadata:
  version: 1
  summary: BLiMP, "ever" must be in the scope of "not" (Warstadt et al. 2020)
