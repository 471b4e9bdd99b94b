"""The training loop that the explainer and the classifier share."""

import math
import random
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch
from accelerate import Accelerator
from torch import Tensor
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from harness.cage.recipe import Training
from harness.errors import HarnessError
from harness.files import replacing, writing
from harness.hashing import digest
from harness.memory import reused_pages
from harness.scoring.borrowing import fused_activations
from harness.scoring.loading import loading

Example = TypeVar("Example")

RESUME_FILE = "resume.pt"
SAVE_SECONDS = 120.0
PASS_TOKENS = {"cpu": 3_500, "cuda": 16_384}  # a longer batch takes several passes, to bound memory
_BATCHES_SORTED_TOGETHER = 50


@dataclass(frozen=True)
class Lesson(Generic[Example]):
    """What a model is to learn."""

    examples: Sequence[Example]
    length: Callable[[Example], int]  # in tokens, over all its sequences
    terms: Callable[[Example], int]  # how many terms an example adds to the loss
    total_loss: Callable[[Any, Sequence[Example]], Tensor]


def length_grouped(lengths: Sequence[int], batch_size: int, seed: str) -> list[list[int]]:
    """One epoch's batches: random, but each of examples of nearly one length."""
    draw, span = random.Random(seed), batch_size * _BATCHES_SORTED_TOGETHER
    order = draw.sample(range(len(lengths)), len(lengths))
    batches = []
    for start in range(0, len(order), span):
        part = sorted(order[start : start + span], key=lengths.__getitem__)
        batches += [part[at : at + batch_size] for at in range(0, len(part), batch_size)]
    draw.shuffle(batches)
    return batches


@reused_pages()
def train(
    accelerator: Accelerator,
    model: Any,
    lesson: Lesson[Example],
    settings: Training,
    seed: int,
    folder: Path,
    after_step: Callable[[int, int], None] = lambda step, steps: None,
) -> dict[str, Any]:
    """Train in place, going on from the folder's saved state. The seed alone decides each step."""
    lengths = list(map(lesson.length, lesson.examples))
    batches = [
        batch
        for epoch in range(settings.epochs)
        for batch in length_grouped(lengths, settings.batch_size, f"{seed}/{epoch}")
    ]
    plain_optimizer = _optimizer(model.to(accelerator.device), settings)
    schedule = get_linear_schedule_with_warmup(
        plain_optimizer, math.floor(settings.warmup * len(batches)), len(batches)
    )
    wrapped, optimizer = accelerator.prepare(model, plain_optimizer)
    parts = {"model": model, "optimizer": optimizer, "schedule": schedule}
    parts |= {"scaler": accelerator.scaler} if accelerator.scaler else {}
    losses, saved = _restore(folder / RESUME_FILE, parts), time.monotonic()
    for step in tqdm(
        range(len(losses), len(batches)),
        folder.name,
        initial=len(losses),
        total=len(batches),
        mininterval=0.2 if sys.stderr.isatty() else 30,
        disable=not accelerator.is_main_process,
    ):
        torch.manual_seed(int(digest([seed, step, accelerator.process_index], 8), 16))
        batch = [lesson.examples[index] for index in batches[step]]
        with fused_activations(model):
            losses.append(_backward(accelerator, wrapped.train(), lesson, batch))
        if not math.isfinite(losses[-1]):
            raise HarnessError(f"The loss is NaN at step {step}.", "Lower the learning rate.")
        accelerator.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if accelerator.is_main_process:
            after_step(step + 1, len(batches))
            if time.monotonic() - saved > SAVE_SECONDS:
                state = {name: part.state_dict() for name, part in parts.items()}
                with replacing(folder / RESUME_FILE) as path, path.open("wb") as file:
                    torch.save(state | {"losses": losses}, file)
                saved = time.monotonic()
    accelerator.unwrap_model(wrapped, keep_fp32_wrapper=False)
    accelerator.free_memory()
    last = losses[-max(len(losses) // 10, 1) :]
    return {"examples": len(lengths), "steps": len(losses), "final_loss": sum(last) / len(last)}


def save_model(model: Any, tokenizer: Any, folder: Path) -> None:
    """Write an ordinary Hugging Face folder."""
    with writing(folder), loading(str(folder), verb="write"):
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)


def _optimizer(model: Any, settings: Training) -> torch.optim.Optimizer:
    groups = [
        {"params": [p for p in model.parameters() if (p.dim() > 1) == decays], "weight_decay": rate}
        for decays, rate in ((True, settings.weight_decay), (False, 0.0))
    ]
    return torch.optim.AdamW(groups, settings.learning_rate, fused=True)


def _backward(
    accelerator: Accelerator, model: Any, lesson: Lesson[Example], batch: list[Example]
) -> float:
    """The gradient of the batch's mean loss, whatever the number of processes."""
    own = batch[accelerator.process_index :: accelerator.num_processes]
    # A process with no example still has to take part in the exchange of gradients.
    share, total = (
        bool(own) / sum(map(lesson.terms, batch)),
        torch.zeros((), device=accelerator.device),
    )
    budget = PASS_TOKENS.get(accelerator.device.type, PASS_TOKENS["cuda"])
    pending = sorted(own or batch[:1], key=lesson.length, reverse=True)
    while pending:
        count = max(budget // lesson.length(pending[0]), 1)
        part, pending = pending[:count], pending[count:]
        with accelerator.no_sync(model) if pending else nullcontext():
            loss = lesson.total_loss(model, part) * share
            accelerator.backward(loss * accelerator.num_processes)
        total += loss.detach()
    return float(accelerator.reduce(total, "sum"))


def _restore(path: Path, parts: dict[str, Any]) -> list[float]:
    """Load a saved state, and return the losses of the steps that it has taken."""
    if not path.is_file():
        return []
    with loading(str(path)):
        state = torch.load(path, map_location="cpu", weights_only=True)
        for name, part in parts.items():
            part.load_state_dict(state[name])
    return list(state["losses"])
