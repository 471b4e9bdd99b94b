include: _pairs.yaml
sources:
  neg1500:
    url: https://raw.githubusercontent.com/text-machine-lab/extending_psycholinguistic_dataset/48cc63569da3fa9c67fdd427b1cee7b4ca7dae3f/data/{file}
    sha256:
      NEG-1500-SIMP-GEN.txt: 7de18476cafce323bdb8a912170fd52a98b36122ed9fb32800fb6fff196a9c0f
      NEG-1500-SIMP-TEMP.txt: 5323328859a10e9f6cc030062fa343eb9b400d02a8d7855c80e02988280cac0a
    licence: none stated (Shivagunde, Lialin and Rumshisky 2023)
lines_per_row: 2
columns:
  fact: "{{ lines[0] }}"
cluster_by: fact
# Each line ends in an article, the target and a comma.
doc_to_text:
  affirmative: "{{ lines[0].split()[:-2] | join(' ') }} [MASK]."
  negated: "{{ lines[1].split()[:-2] | join(' ') }} [MASK]."
doc_to_choice:
  - "{{ lines[0].rstrip(',').split()[-2:] | join(' ') }}"
  - "{{ lines[1].rstrip(',').split()[-2:] | join(' ') }}"
