doc_to_text: "Explanation: {{ explanation['open-ended'] }}\nAnswer:"
doc_to_segments: ["{{ explanation['open-ended'] }}"]
