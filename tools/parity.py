"""Check our log-probabilities against lm-eval's, on its own task files, and against minicons'.

HARNESS_DATA=FOLDER python -m tools.parity [--rows N]
"""

import argparse
import json
import logging
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lm_eval
import torch
from lm_eval.models.huggingface import HFLM
from lm_eval.tasks import TaskManager

from harness.locations import local_data_folder
from harness.reporting.tables import Table
from harness.tasks.readers import read_file
from tools.peers import Peers, Row, Scores, largest_gap
from tools.same_work import load, logged_scores

_CAUSAL = ("openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct")
_MASKED = ("google-bert/bert-base-cased", "FacebookAI/roberta-base")
_TASKS = {  # lm-eval's task file, and our local copy of its data
    "blimp": (
        "blimp/sentential_negation_npi_scope.yaml",
        "blimp/sentential_negation_npi_scope.jsonl",
    ),
    "swag": ("swag/swag.yaml", "swag/swag_cats_1001.csv"),
    "commonsenseqa": ("commonsense_qa/default.yaml", "commonsenseqa/v1.11/dev_rand_split.jsonl"),
}


def local_task(name: str, count: int, folder: Path) -> tuple[Path, list[dict[str, Any]]]:
    """The task file of lm-eval, included whole, with its dataset swapped for local rows."""
    original, data = _TASKS[name]
    records = read_file((local_data_folder() or Path()) / data, {})[:count]
    rows = [_hub_layout(record.row) for record in records]
    (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    keys = {
        "include": str(Path(lm_eval.__file__).parent / "tasks" / original),
        "task": f"parity_{name}",
        "dataset_path": "json",
        "dataset_name": None,
        "dataset_kwargs": {"data_files": {"test": str(folder / f"{name}.jsonl")}},
        "training_split": None,
        "validation_split": None,
        "test_split": "test",
    }
    (folder / f"{name}.yaml").write_text(json.dumps(keys), encoding="utf-8")
    return folder / f"{name}.yaml", rows


def lm_eval_scores(task: Path, model: Any, tokenizer: Any) -> Scores:
    """What lm-eval logs for a task file."""
    found = lm_eval.simple_evaluate(
        HFLM(model, tokenizer=tokenizer, batch_size=8),
        tasks=[f"parity_{task.stem}"],
        task_manager=TaskManager(include_path=str(task.parent), include_defaults=False),
        bootstrap_iters=0,
    )
    samples = sorted(found["samples"][f"parity_{task.stem}"], key=lambda sample: sample["doc_id"])
    return [[logprob for logprob, _ in sample["filtered_resps"]] for sample in samples]


def gaps(count: int, folder: Path) -> Iterator[tuple[str, str, str, float]]:
    """Each model, task and peer, with the largest difference in log-probability."""
    tasks = {name: local_task(name, count, folder) for name in _TASKS}
    for name in _CAUSAL:
        model, tokenizer = load(name)
        for task, (path, _) in tasks.items():
            ours = logged_scores(path, model, tokenizer)
            yield name, task, "lm-eval", largest_gap(ours, lm_eval_scores(path, model, tokenizer))
    path, pairs = tasks["blimp"]
    rows = [Row("", (pair["sentence_good"], pair["sentence_bad"])) for pair in pairs]
    for name in _MASKED:
        model, tokenizer = load(name)
        ours = logged_scores(path, model, tokenizer)
        yield (
            name,
            "blimp",
            "minicons",
            largest_gap(ours, Peers(model, tokenizer).minicons(rows, 4)),
        )


def _hub_layout(row: dict[str, Any]) -> dict[str, Any]:
    if "answerKey" in row:
        texts = [choice["text"] for choice in row["question"]["choices"]]
        return row | {"question": row["question"]["stem"], "choices": {"text": texts}}
    return row | {"label": int(row["label"])} if "label" in row else row


def main() -> int:
    """Print the differences. Any above 0.001 is a failure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=50, help="of each task")
    count = parser.parse_args().rows
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder, torch.no_grad():
        found = list(gaps(count, Path(folder)))
    rows = [[*names, f"{gap:.0e}"] for *names, gap in found]
    print(Table(["Model", "Task", "Peer", "Largest difference"], rows, f"{count} rows").markdown())
    return int(max(row[-1] for row in found) > 1e-3)


if __name__ == "__main__":
    sys.exit(main())
