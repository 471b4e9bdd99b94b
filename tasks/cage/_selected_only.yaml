doc_to_text: "Explanation: {{ explanation.selected }}\nAnswer:"
doc_to_segments: ["{{ explanation.selected }}"]
