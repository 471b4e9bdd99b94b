doc_to_text: "Question: {{ stem }}\nExplanation: {{ explanation.selected }}\nAnswer:"
doc_to_segments: [stem, "{{ explanation.selected }}"]
