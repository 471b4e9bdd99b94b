include: _pairs.yaml
sources:
  neg136:
    url: https://raw.githubusercontent.com/aetting/lm-diagnostics/080de8d8b29a3d6f5fe133af73d7e9170f4d4c0c/datasets/NEG-136/{file}
    sha256:
      NEG-136-SIMP.tsv: 3691043f229d247a2d8de572e505e929e17f5726ee58b5ad1c515232ce46e0f0
      NEG-136-NAT.tsv: 60c090ed858850ee7eef47956c97db0ffe10e3e4842c0ec1d9094308c3ca67af
    licence: MIT (Ettinger 2020)
doc_to_id: item
