"""The questions of a multiple-choice task, split for training and testing."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from harness.errors import HarnessError
from harness.hashing import digest_text
from harness.tasks.catalogue import Catalogue
from harness.tasks.items import BLANK, Sample
from harness.tasks.task import Task, load_task

HUMAN_SUFFIX = "_open_ended"
_HELD_OUT = 0.3


class Question(NamedTuple):
    """A question. `answers` are the indices of its right choices."""

    id: str
    text: str
    choices: tuple[str, ...]
    answers: tuple[int, ...]
    slices: dict[str, str]
    explanation: str | None = None

    @property
    def segments(self) -> tuple[str, ...]:
        """What a classifier reads before each choice."""
        return (self.text,) if self.explanation is None else (self.text, self.explanation)


@dataclass(frozen=True)
class Corpus:
    """Questions to train on, and others to report on."""

    name: str
    summary: str
    train: list[Question]
    test: list[Question]
    limit: int | None = None
    path: Path | None = None  # a task file whose items are the test questions, if there is one

    @property
    def splits(self) -> dict[str, list[Question]]:
        """Both lists, by name."""
        return {"train": self.train, "test": self.test}


def find_task(name: str, include_paths: Sequence[Path]) -> Path:
    """The file of one task."""
    selected = Catalogue(include_paths).select([name])
    if len(selected) > 1:
        raise HarnessError(f"{name} selects {len(selected)} tasks.", "Name one.")
    return selected[0].path


def load_corpus(path: Path, limit: int | None = None) -> Corpus:
    """A task's questions. Without a training split, a fixed part of them is held out to test."""
    task = load_task(path, Sample(limit, num_fewshot=0))
    config, summary = task.config, task.config.metadata.summary
    if config.output_type != "multiple_choice":
        raise HarnessError(f"{task.name} is a fill_mask task.", "CAGE needs multiple_choice.")
    if config.training_split in (None, config.split):
        clusters = sorted({item.cluster for item in task.items}, key=digest_text)
        held = set(clusters[: math.ceil(len(clusters) * _HELD_OUT)])
        train, test = (
            list(
                _questions(replace(task, items=[i for i in task.items if (i.cluster in held) == h]))
            )
            for h in (False, True)
        )
        return Corpus(f"{task.name}_held_out", f"{summary}. A held-out part", train, test)
    test = list(_questions(task))
    tested = {(question.text, question.choices) for question in test}
    training = load_task(path, Sample(limit, num_fewshot=0, split=config.training_split))
    train = [q for q in _questions(training) if (q.text, q.choices) not in tested]
    if not train:
        cause = f"{path}: the training split has only questions that are tested."
        raise HarnessError(cause, "Give each split its own file under dataset_kwargs.data_files.")
    has_blank = any(BLANK in item.texts[0] or item.continuation for item in task.items)
    if len(task.conditions) > 1 or has_blank or "acc" not in config.metrics or config.num_fewshot:
        return Corpus(f"{task.name}_questions", summary, train, test)
    return Corpus(task.name, summary, train, test, limit, path)


def human_task(path: Path, include_paths: Sequence[Path]) -> Path | None:
    """The task that adds human explanations to this one: NAME_open_ended."""
    beside = path.with_stem(path.stem + HUMAN_SUFFIX)
    listed = Catalogue(include_paths).tasks.get(beside.stem)
    return beside if beside.is_file() else listed.path if listed else None


def load_human(
    path: Path, plain: Corpus, limit: int | None, include_paths: Sequence[Path]
) -> Corpus:
    """The questions of `plain`, with their human explanations."""
    if (found := human_task(path, include_paths)) is None:
        raise HarnessError(
            f"{path.stem} has no human explanations.",
            f"Put {path.stem}{HUMAN_SUFFIX}.yaml beside it: the same task, with "
            "doc_to_segments: [QUESTION, EXPLANATION].",
        )
    return matched(load_corpus(found, limit), plain, found)


def matched(explained: Corpus, plain: Corpus, origin: Path) -> Corpus:
    """Check that a corpus is `plain` with an explanation for each question."""
    lined_up = {}
    for split, questions in plain.splits.items():
        by_id = {question.id: question for question in explained.splits[split]}
        for question in questions:
            found = by_id.get(question.id)
            if found is None or found[:4] != question[:4]:
                raise HarnessError(
                    f"{origin} lacks the {split} question {question.id} of {plain.name}, or "
                    "has another text, choices or answer for it.",
                    "Use the same task, version and --limit for both.",
                )
            if found.explanation is None:
                cause = f"{origin} gives no explanations."
                raise HarnessError(cause, "Add doc_to_segments: [QUESTION, EXPLANATION].")
        lined_up[split] = [by_id[question.id] for question in questions]
    path = explained.path if len(lined_up["test"]) == len(explained.test) else None
    return replace(explained, train=lined_up["train"], test=lined_up["test"], path=path)


def _questions(task: Task) -> Iterator[Question]:
    """Each condition of an item is a question of its own."""
    several = len(task.conditions) > 1
    for item in task.items:
        slices = dict(zip(task.slice_names, item.slices, strict=True))
        for condition, text, target in zip(task.conditions, item.texts, item.targets, strict=True):
            asked = f"{BLANK} {item.continuation}" if item.continuation else text
            yield Question(
                id=f"{item.id}/{condition}" if several else item.id,
                text=(item.segments[0] if item.segments else asked).replace(BLANK, "___").strip(),
                choices=item.choices,
                answers=tuple(filter(target.includes, range(len(item.choices)))),
                slices=slices | {"condition": condition} if several else slices,
                explanation=" ".join(item.segments[1:]) if len(item.segments) > 1 else None,
            )
