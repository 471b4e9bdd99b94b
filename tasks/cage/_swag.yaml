output_type: multiple_choice
doc_to_text: startphrase
doc_to_choice: "{{ [ending0, ending1, ending2, ending3] }}"
doc_to_target: label
target_type: index
