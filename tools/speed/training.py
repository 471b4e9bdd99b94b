"""Time CAGE's training beside the paper's set-up: padded to a fixed length, in float32.

python -m tools.speed.training
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers

from harness.cage import classifier
from harness.cage.questions import Question, find_task, load_corpus
from harness.cage.recipe import Training
from harness.cage.stages import start_accelerator
from harness.cage.steps import Steps
from harness.cage.training import train
from harness.recording import hardware
from harness.reporting.tables import Table
from tools.speed.against_peers import timed

_FIXED_LENGTHS = {"cqa_v1": 50, "cqa_v1_open_ended": 175}


def padded_training(model: Any, tokenizer: Any, questions: list[Question], length: int) -> None:
    """Batches of 24 in data order."""
    optimizer = torch.optim.AdamW(model.train().parameters(), 1e-5)
    for start in range(0, len(questions), 24):
        batch = questions[start : start + 24]
        pairs = [(tokenizer.sep_token.join(q.segments), c) for q in batch for c in q.choices]
        fixed = {"padding": "max_length", "truncation": "only_first", "max_length": length}
        inputs = tokenizer(pairs, **fixed, return_tensors="pt").to(model.device)
        labels = torch.tensor([q.answers[0] for q in batch], device=model.device)
        shaped = {
            k: inputs[k].view(len(batch), -1, length) for k in ("input_ids", "attention_mask")
        }
        model(**shaped, labels=labels).loss.backward()
        optimizer.step()
        optimizer.zero_grad()


def main() -> None:
    """Print examples a second."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="distilbert/distilbert-base-uncased")
    parser.add_argument("--questions", type=int, default=144)
    arguments, accelerator = parser.parse_args(), start_accelerator("auto")
    transformers.logging.set_verbosity_error()
    vocabulary, rows = Steps(accelerator).open(arguments.model).vocabulary, []
    model = transformers.AutoModelForMultipleChoice.from_pretrained(arguments.model)
    for task, length in _FIXED_LENGTHS.items():
        questions = load_corpus(find_task(task, []), arguments.questions).train
        padded = partial(padded_training, model.to(accelerator.device), vocabulary.tokenizer)
        padded(questions[:24], length)  # the first step also allocates
        theirs = timed(partial(padded, questions, length))[1]
        lesson = classifier.lesson(vocabulary, questions, length)
        settings = Training(model=arguments.model)
        with tempfile.TemporaryDirectory() as folder:
            ours = timed(partial(train, accelerator, model, lesson, settings, 0, Path(folder)))[1]
        rates = [f"{len(questions) / seconds:.1f}" for seconds in (theirs, ours)]
        rows.append([task, str(length), *rates, f"{theirs / ours:.1f}x"])
    header = ["Task", "Fixed length", "Padded, examples/s", "Ours", "Ratio"]
    title = f"{hardware(accelerator.device)}; mixed precision: {accelerator.mixed_precision}"
    print(Table(header, rows, title).markdown())


if __name__ == "__main__":
    main()
