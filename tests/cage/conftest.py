import json
from pathlib import Path

import pytest

from tests.support.tasks import write_task

COLOURS = ["red", "blue", "green"]


@pytest.fixture
def quiz():
    """Writes the task `quiz`, whose answers only its human explanations give away."""

    def write(shift_dev_labels=0):
        for split, numbers in {"train": range(30), "dev": range(30, 42)}.items():
            shift = shift_dev_labels * (split == "dev")
            rows = [
                {
                    "id": f"q{n}",
                    "text": f"What is {'not ' * (n % 2)}the colour of box {n}?",
                    "choices": COLOURS,
                    "answer": (n + shift) % 3,
                    "why": f"it is {COLOURS[(n + shift) % 3]}",
                    "negation": "yes" if n % 2 else "no",
                }
                for n in numbers
            ]
            Path(f"{split}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        files = {"data_files": {"train": "train.jsonl", "dev": "dev.jsonl"}}
        keys = {"dataset_path": "json", "dataset_kwargs": files, "doc_to_id": "id"}
        keys |= {"training_split": "train", "validation_split": "dev", "slice_by": "negation"}
        write_task([], "quiz_open_ended", doc_to_segments=["text", "why"], **keys)
        return write_task([], "quiz", **keys)

    return write
