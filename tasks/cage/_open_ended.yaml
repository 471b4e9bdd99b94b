doc_to_text: "Question: {{ stem }}\nExplanation: {{ explanation['open-ended'] }}\nAnswer:"
doc_to_segments: [stem, "{{ explanation['open-ended'] }}"]
