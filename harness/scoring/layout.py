"""Lay a batch of Queries out as arrays, with each distinct token once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.scoring.query import Query, Tokens, shared_prefix

Ints = NDArray[np.int64]
_SMALLEST_BLOCK, _LARGEST_BLOCK = 16, 256


class Blocks(NamedTuple):
    """Dense parts of a row's attention, all of one size: a line of each array is one block."""

    queries: Ints
    keys: Ints
    visible: NDArray[np.bool_] | None = None  # [blocks, queries, keys], unless all see all


@dataclass
class Forest:
    """Sequences in one flat row."""

    tokens: Ints
    depths: Ints
    paths: list[Sequence[int]]  # for each Query, where its tokens are in the row
    end: Ints | None = None  # in prefix trees, where each token's descendants end

    def attention_blocks(self) -> list[Blocks]:
        """Split the row's attention into small dense blocks, so that its cost stays linear."""
        if self.end is not None:
            return _tree_blocks(self.end, float(self.depths.mean()))
        starts = np.flatnonzero(self.depths == 0)
        lengths = np.diff(starts, append=len(self.tokens))
        spans = (starts[lengths == length, None] + np.arange(length) for length in set(lengths))
        return [Blocks(span, span) for span in spans]


def prefix_forest(queries: Sequence[Query]) -> Forest:
    """Prefix trees in depth-first order: a token is visible to its descendants."""
    tokens: list[int] = []
    depths: list[int] = []
    end: list[int] = []
    paths: list[Sequence[int]] = []
    path: list[int] = []
    previous = None
    for query in queries:
        related = previous is not None and previous.source == query.source
        kept = shared_prefix(previous.tokens, query.tokens) if previous and related else 0
        for node in path[kept:]:
            end[node] = len(tokens)
        new = query.tokens[kept:]
        path = [*path[:kept], *range(len(tokens), len(tokens) + len(new))]
        tokens += new
        depths += range(kept, len(query.tokens))
        end += [0] * len(new)
        paths.append(path)
        previous = query
    for node in path:
        end[node] = len(tokens)
    return Forest(np.array(tokens), np.array(depths), paths, np.array(end))


def side_by_side(sequences: Sequence[Tokens]) -> Forest:
    """Distinct sequences end to end: a token is visible to its whole sequence."""
    distinct = list(dict.fromkeys(sequences))
    lengths = np.array([len(sequence) for sequence in distinct])
    ends = lengths.cumsum()
    spans = {s: range(end - len(s), end) for s, end in zip(distinct, ends.tolist(), strict=True)}
    return Forest(
        tokens=np.fromiter(chain.from_iterable(distinct), np.int64),
        depths=np.arange(ends[-1]) - np.repeat(ends - lengths, lengths),
        paths=[spans[sequence] for sequence in sequences],
    )


def padded_grid(lines: Sequence[Sequence[int]], fill: int = 0) -> tuple[Ints, NDArray[np.bool_]]:
    """Lines of any length as one array, and which of its cells are theirs and not `fill`."""
    lengths = np.array([len(line) for line in lines])
    is_own = np.arange(lengths.max()) < lengths[:, None]
    grid = np.full(is_own.shape, fill, np.int64)
    grid[is_own] = np.fromiter(chain.from_iterable(lines), np.int64)
    return grid, is_own


def _tree_blocks(end: Ints, mean_depth: float) -> list[Blocks]:
    """A block's keys are its own tokens and its first token's ancestors.

    Each block copies those ancestors, so deep trees get larger blocks.
    """
    size = int(np.clip(mean_depth // 32 * _SMALLEST_BLOCK, _SMALLEST_BLOCK, _LARGEST_BLOCK))
    count = len(end)
    by_width: dict[int, list[Ints]] = defaultdict(list)
    for start in range(0, count, size):
        ancestors = np.flatnonzero(end[:start] > start)
        filler = np.full(-len(ancestors) % (size // 2), count)  # so that widths are few
        keys = np.concatenate([ancestors, filler, np.arange(start, start + size)])
        by_width[len(keys)].append(keys)
    groups = []
    for lines in by_width.values():
        keys = np.stack(lines)
        inside = np.minimum(keys, count - 1)
        looking = inside[:, -size:, None]
        visible = (keys[:, None] <= looking) & (looking < end[inside][:, None])
        groups.append(Blocks(looking[:, :, 0], inside, visible))
    return groups
