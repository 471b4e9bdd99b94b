"""Answer batches of Queries with one loaded model."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch

from harness.errors import HarnessError
from harness.scoring.batching import BatchRules, plan_batches
from harness.scoring.borrowing import borrowed
from harness.scoring.checkpoint import Checkpoint
from harness.scoring.forward import Pass
from harness.scoring.kernels import choose_product
from harness.scoring.query import Answer, Query
from harness.scoring.readout import read_answers
from harness.scoring.selfcheck import fastest_path, packable_length

_GPU_TOKENS = 16_384


class ModelFacts(NamedTuple):
    """What only a loaded model can tell."""

    parameters: int
    rules: BatchRules


class Runner:
    """A model on its fastest correct path. Batches shrink when memory runs out."""

    def __init__(self, checkpoint: Checkpoint, batch_size: int | None = None) -> None:
        self._model, self._name = checkpoint.load(), checkpoint.name
        model, device = self._model, self._model.device
        product = choose_product(checkpoint.options.kernel, device, model.dtype)
        with borrowed(model):
            self.path = fastest_path(model, checkpoint.vocabulary, product, checkpoint.name)
        self._rules = BatchRules(
            checkpoint.kind,
            tokens=_cpu_tokens(model.config) if device.type == "cpu" else _GPU_TOKENS,
            packable_length=packable_length(model.config) if self.path.packed else 0,
            sequences=batch_size,
        )
        self.facts = ModelFacts(sum(p.numel() for p in model.parameters()), self._rules)

    def answer(self, batch: list[Query]) -> list[Answer]:
        """Answer a batch that was planned by `facts.rules`."""
        with borrowed(self._model):
            answers: dict[Query, Answer] = {}
            pending = [batch] if self._rules == self.facts.rules else self._plan(batch)
            while pending:
                part = pending.pop()
                if (answered := self._try(part)) is not None:
                    answers.update(zip(part, answered, strict=True))
                else:
                    pending = self._plan([query for query in batch if query not in answers])
        return [answers[query] for query in batch]

    def _plan(self, queries: list[Query]) -> list[list[Query]]:
        return plan_batches(queries, self._rules)

    def _try(self, batch: list[Query]) -> list[Answer] | None:
        """The Answers, or None after tightening the rules."""
        path = replace(self.path, packed=self._rules.packs(batch[0]))
        try:
            forward = Pass(self._model, self._rules.kind, batch, path)
            if self._rules.kind == "classifier":
                return list(forward.logits.float().cpu().numpy())
            answers = read_answers(batch, forward.logits, forward.rows)
            if not (path.packed and np.isnan([answer[0] for answer in answers]).any()):
                return answers
            self._rules = replace(self._rules, packable_length=0)  # a NaN spreads along a row
        except (RuntimeError, MemoryError, IndexError, ValueError) as error:
            if _is_out_of_memory(error):
                self._shrink(batch)
            elif path.packed:  # some models refuse a row longer than their position table
                self._rules = replace(self._rules, packable_length=0)
            else:
                raise
        if torch.cuda.is_initialized():
            torch.cuda.empty_cache()
        return None

    def _shrink(self, batch: list[Query]) -> None:
        sequences = len({(query.source, query.tokens) for query in batch})
        if sequences == 1:
            raise HarnessError(
                f"{self._name} runs out of memory on one prompt of {batch[0].size} tokens.",
                "Add dtype=bfloat16 or parallelize=true to --model_args.",
            )
        tokens = min(self._rules.tokens, sum(query.size for query in batch)) // 2
        stuck = tokens < batch[0].size  # then only a count of sequences still makes batches smaller
        limit = sequences // 2 if stuck else self._rules.sequences
        self._rules = replace(self._rules, tokens=max(tokens, 1), sequences=limit)


def _cpu_tokens(config: Any) -> int:
    """Enough to repay reading the weights, and few enough that a batch takes only seconds."""
    width: int = getattr(config.get_text_config(), "hidden_size", 1024)
    return min(max(1024**3 // width**2, 256), 2048)


def _is_out_of_memory(error: Exception) -> bool:
    message = str(error).lower()
    return isinstance(error, MemoryError) or "out of memory" in message or "can't alloc" in message
