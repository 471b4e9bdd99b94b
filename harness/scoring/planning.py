"""A task's way through a model: encoded, cut into parts that fit in memory, and scored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from harness.errors import HarnessError
from harness.metrics.scores import ItemScores, TopToken
from harness.scoring.encoded import Encoded, Skip
from harness.scoring.encoding import encode_task
from harness.scoring.prompts import Prompter
from harness.scoring.query import TOP_LOGPROB, Answer, Query
from harness.scoring.scorer import Scorer
from harness.scoring.vocabulary import Vocabulary
from harness.tasks.task import Task

_SCORES_PER_PART, _QUERIES_PER_PART = 8_000_000, 50_000


class Part(NamedTuple):
    """Items that are scored together."""

    items: dict[int, Encoded]  # by their place in the task
    work: int  # tokens in the Queries that no earlier part has

    def queries(self) -> Iterator[Query]:
        """All its items' Queries."""
        return (query for encoded in self.items.values() for query in _queries(encoded))


class Plan(NamedTuple):
    """An encoded task."""

    task: Task
    prompter: Prompter
    skipped: list[str]  # for each item, the reason or ""
    parts: list[Part]


def plan_task(task: Task, vocabulary: Vocabulary, prompter: Prompter, seen: set[int]) -> Plan:
    """Encode a task. `seen` holds the hashes of earlier tasks' Queries, to foresee the work."""
    skipped, parts = [], []
    items: dict[int, Encoded] = {}
    scores = queries = work = 0
    for index, encoded in enumerate(encode_task(task, vocabulary, prompter)):
        skipped.append(encoded.value if isinstance(encoded, Skip) else "")
        if isinstance(encoded, Skip):
            continue
        items[index] = encoded
        for query in _queries(encoded):
            scores += len(query.targets) // 4 or vocabulary.size
            queries += 1
            if (key := hash(query)) not in seen:
                seen.add(key)
                work += query.size
        if scores > _SCORES_PER_PART or queries > _QUERIES_PER_PART:
            parts.append(Part(items, work))
            items, scores, queries, work = {}, 0, 0, 0
    return Plan(task, prompter, skipped, [*parts, Part(items, work)] if items else parts)


def score_part(task: Task, part: Part, scorer: Scorer, progress: "tqdm[None]") -> list[ItemScores]:
    """Score a part's items. Work that the cache saves comes off the progress bar's total."""
    answers = scorer.answer(part.queries(), progress, part.work)
    is_classifier = scorer.checkpoint.kind == "classifier"
    scored = []
    for index, encoded in part.items.items():
        scores = _assemble(encoded, answers, normalize=is_classifier)
        if not all(logprobs.max() < np.inf for logprobs in scores.logprobs):
            raise HarnessError(
                f"{scorer.checkpoint.name} returned NaN for item {task.items[index].id} "
                f"of {task.name}.",
                "Check its weights, or use dtype=float32 in --model_args.",
            )
        scored.append(scores)
    return scored


def _queries(encoded: Encoded) -> Iterator[Query]:
    for condition in encoded.queries:
        yield from condition


def _assemble(encoded: Encoded, answers: dict[Query, Answer], *, normalize: bool) -> ItemScores:
    if encoded.owners is None:
        found = [answers[query] for (query,) in encoded.queries]
        tops = [TopToken(*answer[TOP_LOGPROB:].tolist()) for answer in found]
        return ItemScores(encoded.choices, encoded.targets, [a[:TOP_LOGPROB] for a in found], tops)
    sums: Sequence[np.ndarray] = [
        np.bincount(owners, [answers[query][0] for query in queries])
        for owners, queries in zip(encoded.owners, encoded.queries, strict=True)
    ]
    if normalize:  # a multiple-choice head gives logits, which mean something only side by side
        sums = [logits - np.logaddexp.reduce(logits) for logits in sums]
    return ItemScores(encoded.choices, encoded.targets, sums)
