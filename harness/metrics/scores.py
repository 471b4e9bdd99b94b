"""A model's scores for items, as the arrays that metrics read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.tasks.items import Target

Floats = NDArray[np.floating]
_CELLS_PER_BLOCK = 1 << 20


class TopToken(NamedTuple):
    """The best of the whole vocabulary at a blank."""

    logprob: float
    ties: int
    token: int


class ItemScores(NamedTuple):
    """One item's log-probabilities: an array for each condition, with a column for each choice."""

    choices: tuple[str, ...]
    targets: tuple[Target, ...]
    logprobs: Sequence[Floats]
    tops: Sequence[TopToken] = ()


class Block:
    """One condition of items that have equally many choices: a row for each item."""

    def __init__(self, items: Sequence[ItemScores], condition: int) -> None:
        self._items, self._condition = items, condition
        self.logprobs: Floats = np.stack([item.logprobs[condition] for item in items])

    @cached_property
    def right(self) -> NDArray[np.bool_]:
        """Which choices are right."""
        targets = [item.targets[self._condition] for item in self._items]
        named = np.zeros(self.logprobs.shape, bool)
        rows = np.repeat(np.arange(len(targets)), [len(target.indices) for target in targets])
        named[rows, [index for target in targets for index in target.indices]] = True
        named ^= np.array([[target.inverted] for target in targets])
        return named

    @cached_property
    def picks(self) -> Floats:
        """How much of the model's answer each choice is."""
        return top_shares(self.logprobs)

    @cached_property
    def vocabulary_picks(self) -> Floats:
        """How much of the whole vocabulary's top token each choice is."""
        tops = np.array([item.tops[self._condition] for item in self._items], np.float32)
        is_top = self.logprobs == tops[:, :1]
        shares: Floats = is_top / np.maximum(tops[:, 1:2], is_top.sum(axis=1, keepdims=True))
        return shares

    def lengths(self, *, in_bytes: bool = False) -> Floats:
        """Each choice's length."""
        rows = [[len(c.encode() if in_bytes else c) for c in item.choices] for item in self._items]
        return np.array(rows, float)


def top_shares(scores: Floats) -> Floats:
    """1 at each row's highest score. Ties share it, so no choice wins by its order."""
    is_top = scores == scores.max(axis=1, keepdims=True)
    shares: Floats = is_top / is_top.sum(axis=1, keepdims=True)
    return shares


def blocks(
    items: Sequence[ItemScores], conditions: Sequence[str]
) -> Iterator[tuple[list[int], dict[str, Block]]]:
    """Group items by their number of choices. Yields their indices, and each condition's Block."""
    by_width = defaultdict(list)
    for index, item in enumerate(items):
        by_width[len(item.logprobs[0])].append(index)
    for width, indices in by_width.items():
        step = max(_CELLS_PER_BLOCK // width, 1)
        for start in range(0, len(indices), step):
            part = indices[start : start + step]
            members = [items[index] for index in part]
            yield part, {name: Block(members, n) for n, name in enumerate(conditions)}
