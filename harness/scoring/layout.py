"""Lay a batch of Queries out as arrays, with each distinct token once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from harness.scoring.query import Query, Tokens, shared_prefix

Ints = NDArray[np.int64]
_BLOCK = 16


@dataclass
class Forest:
    """Sequences in one flat row. Token j is visible to the tokens from `first[j]` to `end[j]`."""

    tokens: Ints
    depths: Ints
    first: Ints
    end: Ints
    paths: list[Sequence[int]]  # for each Query, where its tokens are in the row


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
    return Forest(np.array(tokens), np.array(depths), np.arange(len(tokens)), np.array(end), paths)


def side_by_side(sequences: Sequence[Tokens]) -> Forest:
    """Distinct sequences end to end: a token is visible to its whole sequence."""
    distinct = list(dict.fromkeys(sequences))
    lengths = np.array([len(sequence) for sequence in distinct])
    ends = lengths.cumsum()
    spans = {s: range(end - len(s), end) for s, end in zip(distinct, ends.tolist(), strict=True)}
    first = np.repeat(ends - lengths, lengths)
    return Forest(
        tokens=np.fromiter(chain.from_iterable(distinct), np.int64),
        depths=np.arange(len(first)) - first,
        first=first,
        end=np.repeat(ends, lengths),
        paths=[spans[sequence] for sequence in sequences],
    )


def attention_blocks(forest: Forest) -> tuple[Ints, Ints, NDArray[np.bool_]]:
    """Split the row's attention into small dense blocks, so that its cost stays linear.

    Returns each block's queries, the keys that any of them sees, and which sees which.
    """
    count = len(forest.tokens)
    queries = np.minimum(np.arange(-(-count // _BLOCK) * _BLOCK), count - 1).reshape(-1, _BLOCK)
    needed = (forest.first <= queries[:, -1:]) & (forest.end > queries[:, :1])
    keys = np.argsort(~needed, axis=1, kind="stable")[:, : needed.sum(axis=1).max()]
    looking = queries[:, :, None]
    visible = (forest.first[keys][:, None] <= looking) & (looking < forest.end[keys][:, None])
    return queries, keys, visible
