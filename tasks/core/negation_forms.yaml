include: _core.yaml
task: negation_forms
dataset_path: ../data/forms.jsonl
doc_to_id: "{{ pair }}/{{ form }}/{{ word }}"
cluster_by: pair
slice_by: [form, control_form]
wordings_per_item: 1
# The adverb is "always " for "never", "now " for "no longer", and empty for the other forms.
wordings:
  - premise: "The {{ noun }} is {{ adverb }}{{ word }}. In short,"
    affirmative: "{{ pronoun }} is [MASK]."
    "n't": "{{ pronoun }} isn't [MASK]."
    never: "{{ pronoun }} is never [MASK]."
    no longer: "{{ pronoun }} is no longer [MASK]."
    it is false that: "it is false that {{ pronoun }} is [MASK]."
    inserted word: "{{ pronoun }} is really [MASK]."
    double negation: "it is not true that {{ pronoun }} is not [MASK]."
    not in another clause: "I am not joking when I say {{ pronoun }} is [MASK]."
  - premise: "The {{ noun }} was {{ adverb }}{{ word }}. In other words,"
    affirmative: "{{ pronoun }} was [MASK]."
    "n't": "{{ pronoun }} wasn't [MASK]."
    never: "{{ pronoun }} was never [MASK]."
    no longer: "{{ pronoun }} was no longer [MASK]."
    it is false that: "it is false that {{ pronoun }} was [MASK]."
    inserted word: "{{ pronoun }} was actually [MASK]."
    double negation: "it is false that {{ pronoun }} was not [MASK]."
    not in another clause: "though some did not notice, {{ pronoun }} was [MASK]."
  - premise: "We know that the {{ noun }} is {{ adverb }}{{ word }}. So"
    affirmative: "the {{ noun }} is [MASK]."
    "n't": "the {{ noun }} isn't [MASK]."
    never: "the {{ noun }} is never [MASK]."
    no longer: "the {{ noun }} is no longer [MASK]."
    it is false that: "it is false that the {{ noun }} is [MASK]."
    inserted word: "the {{ noun }} is certainly [MASK]."
    double negation: "it is not the case that the {{ noun }} is not [MASK]."
    not in another clause: "we need not ask, since the {{ noun }} is [MASK]."
  - premise: "This {{ noun }} is {{ adverb }}{{ word }}. Therefore,"
    affirmative: "{{ pronoun }} is [MASK]."
    "n't": "{{ pronoun }} isn't [MASK]."
    never: "{{ pronoun }} is never [MASK]."
    no longer: "{{ pronoun }} is no longer [MASK]."
    it is false that: "it is false that {{ pronoun }} is [MASK]."
    inserted word: "{{ pronoun }} is indeed [MASK]."
    double negation: "it isn't true that {{ pronoun }} isn't [MASK]."
    not in another clause: "even if you do not agree, {{ pronoun }} is [MASK]."
doc_to_text:
  affirmative: "{{ wording.premise }} {{ wording.affirmative }}"
  negated: "{{ wording.premise }} {{ wording[form] }}"
  control: "{{ wording.premise }} {{ wording[control_form] }}"
doc_to_target:
  affirmative: word
  negated: {all_but: word}
  control: word
metadata:
  version: 1
  summary: Do other forms of negation flip the answer, while double and unrelated negations keep it?
