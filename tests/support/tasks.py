"""Write small tasks, and run them."""

import json
import tempfile
from pathlib import Path

import harness
from harness.scoring.checkpoint import wrap_model
from harness.scoring.encoding import encode_task
from harness.scoring.options import ModelOptions
from harness.scoring.prompts import Prompter
from harness.tasks.task import load_task

ROOT = Path(__file__).parents[2]
NEGATED = {
    "doc_to_text": {
        "affirmative": "{{ text }}",
        "negated": "{{ text | replace('[MASK]', 'not [MASK]') }}",
    },
    "doc_to_target": {"affirmative": "answer", "negated": {"all_but": "answer"}},
}


def row(text, *choices, **more):
    """The first choice is the right one."""
    return {"text": text, "choices": list(choices), "answer": choices[0]} | more


ROWS = [
    row("The sky is [MASK] today.", "blue", "green", "red"),
    row("The sky is very [MASK] today.", "high", "low"),
    row("The grass is [MASK].", "green", "blue", "red"),
    row("It is fast. In short, it is [MASK].", "fast", "slow"),
    row(
        "It is fast. In other words, and to be quite clear about it, it is [MASK].", "fast", "slow"
    ),
    row("She lives in [MASK] now.", "Paris", "London"),
    row("Ice is [MASK].", "cold", "hot"),
]


def write_task(rows, name="probe", folder=".", **keys):
    path = Path(folder, f"{name}.yaml").absolute()
    path.with_suffix(".jsonl").write_text("".join(json.dumps(r) + "\n" for r in rows))
    defaults = {
        "task": name,
        "dataset_path": f"{name}.jsonl",
        "output_type": "multiple_choice",
        "doc_to_text": "text",
        "doc_to_choice": "choices",
        "doc_to_target": "answer",
    }
    path.write_text(
        json.dumps({k: v for k, v in (defaults | keys).items() if v is not None}, indent=1)
    )
    return path


def run(task, *model, **options):
    """A task's result, and its logged samples."""
    with tempfile.TemporaryDirectory() as folder:
        options = {"output_path": folder, "log_samples": True, "progress": False} | options
        (result,) = harness.evaluate(task, *model, **options)
        return result, read_samples(folder)


def read_samples(folder, task="*"):
    (path,) = Path(folder).glob(f"*/{task}-*.samples.jsonl")
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def logprobs(samples):
    return [x for s in samples for found in s["conditions"].values() for x in found["logprobs"]]


def encode(path, model, tokenizer, *, chat=False, **options):
    """Each item's Queries, or the reason that it is skipped."""
    task, vocabulary = (
        load_task(path),
        wrap_model(model, tokenizer, ModelOptions(**options)).vocabulary,
    )
    prompter = Prompter.for_task(task.config, chat=vocabulary.chat if chat else None)
    return list(encode_task(task, vocabulary, prompter))
