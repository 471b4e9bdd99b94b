"""Write questions and their explanations as an ordinary task, with its data beside it."""

import io
from pathlib import Path

import jsonlines
from ruamel.yaml import YAML

from harness.cage.questions import Corpus, Question
from harness.files import replacing, write_text

TASK_FILE = "task.yaml"
_COLUMNS = ("id", "question", "choices", "answers", "explanation")


def write_task(folder: Path, corpus: Corpus, *, oracle: bool = False) -> Path:
    """Write task.yaml, train.jsonl and test.jsonl. Returns the first."""
    for split, questions in corpus.splits.items():
        with replacing(folder / f"{split}.jsonl") as path, jsonlines.open(path, "w") as file:
            file.write_all(map(_row, questions))
    first = corpus.test[0]
    explained = first.explanation is not None
    explanation = "Explanation: {{ explanation }}\n" * explained
    files = {split: f"{split}.jsonl" for split, questions in corpus.splits.items() if questions}
    keys = {
        "task": corpus.name,
        "dataset_path": "json",
        "dataset_kwargs": {"data_files": files},
        "training_split": "train" if corpus.train else None,
        "test_split": "test",
        "doc_to_id": "id",
        "output_type": "multiple_choice",
        "doc_to_text": "Question: {{ question }}\n" + explanation + "Answer:",
        "doc_to_segments": ["question", "explanation"][: 1 + explained],
        "doc_to_choice": "choices",
        "doc_to_target": "answers",
        "target_type": "index",
        "slice_by": [name for name in first.slices if name not in _COLUMNS],
        "metadata": {"version": 1, "summary": corpus.summary, "oracle": oracle},
    }
    text = io.StringIO()
    YAML().dump(keys, text)
    write_text(folder / TASK_FILE, text.getvalue())
    return folder / TASK_FILE


def _row(question: Question) -> dict[str, object]:
    cells = question.id, question.text, question.choices, question.answers, question.explanation
    return question.slices | {k: v for k, v in zip(_COLUMNS, cells, strict=True) if v is not None}
