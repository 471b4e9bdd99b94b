"""Prompts taken from shipped tasks, as rows for other tools and as one task file for ours."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import transformers

import harness
from harness.scoring.checkpoint import wrap_model
from harness.scoring.encoded import Skip
from harness.scoring.encoding import encode_task
from harness.scoring.loading import AUTO_CLASSES, kind_of
from harness.scoring.options import ModelOptions
from harness.scoring.prompts import Prompter
from harness.tasks.catalogue import Catalogue
from harness.tasks.items import Sample
from harness.tasks.task import load_selected
from tools.peers import Row, Scores


def load(name: str) -> tuple[Any, Any]:
    """A model in float32, and its tokenizer."""
    kind = kind_of(transformers.AutoConfig.from_pretrained(name), name)
    model = getattr(transformers, AUTO_CLASSES[kind]).from_pretrained(name, dtype="float32")
    return model.eval(), transformers.AutoTokenizer.from_pretrained(name)


def rows_of(tasks: str, sample: Sample, model: Any, tokenizer: Any) -> tuple[list[Row], str]:
    """The distinct prompts that this model scores, with their choices, and the output type."""
    vocabulary, rows = wrap_model(model, tokenizer, ModelOptions()).vocabulary, []
    loaded, _ = load_selected(Catalogue().select([tasks]), sample)
    for task in loaded:
        prompter = Prompter.for_task(task.config)
        for item, encoded in zip(task.items, encode_task(task, vocabulary, prompter), strict=True):
            if not isinstance(encoded, Skip):
                texts = [prompter.prompt(item, text).shown.rstrip() for text in item.texts]
                rows += [Row(text, encoded.choices) for text in texts]
    return list(dict.fromkeys(rows)), loaded[0].config.output_type


def write_task(folder: Path, rows: Sequence[Row], output_type: str) -> Path:
    """A task named `work`, with its rows beside it."""
    data = folder / "work.jsonl"
    data.write_text("".join(json.dumps(row._asdict()) + "\n" for row in rows), encoding="utf-8")
    keys = {
        "task": "work",
        "dataset_path": data.name,
        "output_type": output_type,
        "doc_to_text": "text",
        "target_delimiter": " " if rows[0].text else "",
        "doc_to_choice": "choices",
        "doc_to_target": 0,
        "metric_list": [{"metric": "acc"}],
    }
    (folder / "work.yaml").write_text(json.dumps(keys), encoding="utf-8")
    return folder / "work.yaml"


def logged_scores(task: Path, model: Any, tokenizer: Any) -> Scores:
    """The log-probabilities that `harness.evaluate` logs."""
    with tempfile.TemporaryDirectory() as folder:
        harness.evaluate(
            task, model, tokenizer, output_path=folder, log_samples=True, progress=False
        )
        with next(Path(folder).glob("*/*.samples.jsonl")).open(encoding="utf-8") as file:
            return [json.loads(line)["conditions"]["default"]["logprobs"] for line in file]
