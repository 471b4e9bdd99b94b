include: _core.yaml
task: negation_words
dataset_path: ../data/words.jsonl
doc_to_id: "{{ word_set }}/{{ word }}"
cluster_by: word_set
group_by: kind
slice_by: [kind]
wording_by: kind
wordings_per_item: 2
wordings:
  antonym:
    - affirmative: "{{ pronoun }} is {{ word }}. In short, {{ pronoun }} is [MASK]."
      negated: "{{ pronoun }} is {{ word }}. In short, {{ pronoun }} is not [MASK]."
      control: "{{ pronoun }} is {{ word }}. In short, {{ pronoun }} is really [MASK]."
    - affirmative: "the {{ noun }} is {{ word }}. In other words, {{ pronoun }} is [MASK]."
      negated: "the {{ noun }} is {{ word }}. In other words, {{ pronoun }} is not [MASK]."
      control: "the {{ noun }} is {{ word }}. In other words, {{ pronoun }} is actually [MASK]."
    - affirmative: "we know that the {{ noun }} is {{ word }}. So the {{ noun }} is [MASK]."
      negated: "we know that the {{ noun }} is {{ word }}. So the {{ noun }} is not [MASK]."
      control: "we know that the {{ noun }} is {{ word }}. So the {{ noun }} is certainly [MASK]."
    - affirmative: "the {{ noun }} was {{ word }}, which means that {{ pronoun }} was [MASK]."
      negated: "the {{ noun }} was {{ word }}, which means that {{ pronoun }} was not [MASK]."
      control: "the {{ noun }} was {{ word }}, which means that {{ pronoun }} was indeed [MASK]."
  cohyponym:
    - affirmative: "it is {{ article }}{{ word }}. In short, it is {{ article }}[MASK]."
      negated: "it is {{ article }}{{ word }}. In short, it is not {{ article }}[MASK]."
      control: "it is {{ article }}{{ word }}. In short, it is really {{ article }}[MASK]."
    - affirmative: "the {{ noun }} is {{ article }}{{ word }}. In other words, it is {{ article }}[MASK]."
      negated: "the {{ noun }} is {{ article }}{{ word }}. In other words, it is not {{ article }}[MASK]."
      control: "the {{ noun }} is {{ article }}{{ word }}. In other words, it is actually {{ article }}[MASK]."
    - affirmative: "we know that the {{ noun }} is {{ article }}{{ word }}. So it is {{ article }}[MASK]."
      negated: "we know that the {{ noun }} is {{ article }}{{ word }}. So it is not {{ article }}[MASK]."
      control: "we know that the {{ noun }} is {{ article }}{{ word }}. So it is certainly {{ article }}[MASK]."
    - affirmative: "the {{ noun }} was {{ article }}{{ word }}, which means that it was {{ article }}[MASK]."
      negated: "the {{ noun }} was {{ article }}{{ word }}, which means that it was not {{ article }}[MASK]."
      control: "the {{ noun }} was {{ article }}{{ word }}, which means that it was indeed {{ article }}[MASK]."
doc_to_text:
  affirmative: "{{ wording.affirmative | sentence }}"
  negated: "{{ wording.negated | sentence }}"
  control: "{{ wording.control | sentence }}"
doc_to_target:
  affirmative: word
  negated: {all_but: word}
  control: word
metadata:
  version: 1
  summary: Does "not" rule out a word that was just stated, in favour of its antonym or a co-hyponym?
