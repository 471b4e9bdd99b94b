task: transfer_story_cloze
sources:
  storycloze:
    licence: by request at cs.rochester.edu/nlp/rocstories, Mostafazadeh et al. 2016
dataset_path: csv
dataset_kwargs:
  data_files:
    val: storycloze:cloze_test_val*.csv
    test: storycloze:cloze_test_test*.csv
training_split: val # it has no labelled training set
test_split: test
doc_to_id: InputStoryid
output_type: multiple_choice
doc_to_text: "{{ InputSentence1 }} {{ InputSentence2 }} {{ InputSentence3 }} {{ InputSentence4 }}"
doc_to_choice: ["{{ RandomFifthSentenceQuiz1 }}", "{{ RandomFifthSentenceQuiz2 }}"]
doc_to_target: "{{ AnswerRightEnding | int - 1 }}"
target_type: index
metadata:
  version: 1
  summary: Story Cloze, from your own CSV files
