"""An encoder with a multiple-choice head: its loss and its answers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from harness.cage.questions import Question
from harness.cage.training import Lesson
from harness.errors import HarnessError
from harness.memory import reused_pages
from harness.scoring.checkpoint import Checkpoint
from harness.scoring.classifier import ClassifierEncoder, classifier_inputs
from harness.scoring.query import Query
from harness.scoring.scorer import open_scorer
from harness.scoring.vocabulary import Vocabulary
from harness.scoring.workers import Workers


class Problem(NamedTuple):
    """A tokenized question: a Query for each choice."""

    choices: tuple[Query, ...]
    answers: tuple[int, ...]

    @property
    def length(self) -> int:
        """The tokens of its longest choice."""
        return max(query.size for query in self.choices)


def problems(
    vocabulary: Vocabulary, questions: Sequence[Question], max_length: int
) -> list[Problem]:
    """Tokenize questions as `harness eval` does, but shorten those that are too long."""
    encoder = ClassifierEncoder(vocabulary, min(max_length, vocabulary.max_length))
    laid_out = encoder.lay_out([[(*q.segments, choice) for choice in q.choices] for q in questions])
    found = [Problem(queries, q.answers) for queries, q in zip(laid_out, questions, strict=True)]
    for question, problem in zip(questions, found, strict=True):
        if problem.length > vocabulary.max_length:
            cause = f"A choice of question {question.id} is longer than the model allows."
            raise HarnessError(cause, "Leave it out with doc_filter.")
    return found


def total_loss(model: Any, batch: Sequence[Problem]) -> Tensor:
    """The summed negative log-probability of a right choice. Questions may differ in choices."""
    inner = getattr(model, "module", model)
    inputs = classifier_inputs(inner.config, [query for p in batch for query in p.choices])
    logits = model(**{k: torch.from_numpy(v).to(inner.device) for k, v in inputs.items()}).logits
    rows = logits.float().flatten().split([len(problem.choices) for problem in batch])
    losses = [
        row.logsumexp(0) - row[list(problem.answers)].logsumexp(0)
        for row, problem in zip(rows, batch, strict=True)
    ]
    return torch.stack(losses).sum()


def lesson(
    vocabulary: Vocabulary, questions: Sequence[Question], max_length: int
) -> Lesson[Problem]:
    """Questions to train on."""
    found = problems(vocabulary, questions, max_length)
    return Lesson(found, lambda p: p.length * len(p.choices), lambda _: 1, total_loss)


@reused_pages()
def predict(checkpoint: Checkpoint, questions: Sequence[Question]) -> list[int]:
    """Each question's top choice. The right answers play no part."""
    if checkpoint.kind != "classifier":
        cause = f"{checkpoint.name} has no multiple-choice head."
        raise HarnessError(cause, "Use a folder from `harness cage train-classifier`.")
    found = problems(checkpoint.vocabulary, questions, checkpoint.vocabulary.max_length)
    with open_scorer(checkpoint, Workers(), None, cache=True) as scorer:
        queries = (query for problem in found for query in problem.choices)
        logits = scorer.answer(queries, tqdm(total=0, disable=True), 0)
    return [int(np.argmax([logits[query][0] for query in problem.choices])) for problem in found]
