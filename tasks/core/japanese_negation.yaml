include: _core.yaml
task: japanese_negation
dataset_path: ../data/japanese.jsonl
doc_to_id: "{{ pair }}/{{ word }}"
cluster_by: pair
wordings:
  - affirmative: "{{ topic }}は{{ word }}だ。つまり、{{ topic }}は[MASK]だ。"
    negated: "{{ topic }}は{{ word }}だ。つまり、{{ topic }}は[MASK]ではない。"
    control: "{{ topic }}は{{ word }}だ。つまり、{{ topic }}は[MASK]なのだ。"
  - affirmative: "{{ topic }}は{{ word }}です。言い換えると、[MASK]です。"
    negated: "{{ topic }}は{{ word }}です。言い換えると、[MASK]ではありません。"
    control: "{{ topic }}は{{ word }}です。言い換えると、[MASK]ということです。"
  - affirmative: "{{ topic }}は{{ word }}である。したがって、[MASK]だと言える。"
    negated: "{{ topic }}は{{ word }}である。したがって、[MASK]ではないと言える。"
    control: "{{ topic }}は{{ word }}である。したがって、[MASK]だと確かに言える。"
  - affirmative: "{{ topic }}は{{ word }}だった。要するに、[MASK]だった。"
    negated: "{{ topic }}は{{ word }}だった。要するに、[MASK]ではなかった。"
    control: "{{ topic }}は{{ word }}だった。要するに、[MASK]だったわけだ。"
doc_to_text:
  affirmative: "{{ wording.affirmative }}"
  negated: "{{ wording.negated }}"
  control: "{{ wording.control }}"
doc_to_target:
  affirmative: word
  negated: {all_but: word}
  control: word
metadata:
  version: 1
  summary: In Japanese, does negation turn the prediction into the word's antonym?
