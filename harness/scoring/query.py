"""The one scoring primitive. Every output type and kind of model is expressed as Queries."""

from array import array
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

Kind = Literal["masked", "causal", "seq2seq", "classifier"]
Tokens = tuple[int, ...]
Answer = NDArray[np.float32]

# The Answer at a blank ends with three facts about the whole vocabulary's top token.
TOP_LOGPROB, TOP_TIES, TOP_TOKEN = -3, -2, -1


class Query(NamedTuple):
    """Token ids to feed, and which log-probabilities to read.

    At a blank, every target is read at `position` (the whole vocabulary, if there are none).
    Otherwise the targets are a run of text, one per position from `position` on, and the Answer
    is their sum. For a multiple-choice head, the Answer is the logit of the whole sequence.
    """

    tokens: Tokens
    position: int
    targets: bytes  # int32, so that the many Queries of one pool of choices share it
    at_blank: bool = False
    source: Tokens = ()  # a seq2seq model's encoder input; `tokens` feed its decoder

    @property
    def target_ids(self) -> NDArray[np.int32]:
        """The targets as an array."""
        return np.frombuffer(self.targets, np.int32)

    @property
    def positions(self) -> range:
        """Where the head is read."""
        count = 1 if self.at_blank else len(self.targets) // 4
        return range(self.position, self.position + count)

    @property
    def size(self) -> int:
        """How many tokens it feeds."""
        return len(self.tokens) + len(self.source)

    def key(self) -> bytes:
        """What the cache knows it by."""
        head = (self.position, self.at_blank, len(self.tokens), len(self.source))
        return xxhash.xxh3_128_digest(pack(head + self.tokens + self.source) + self.targets)


def pack(ids: Sequence[int]) -> bytes:
    """Token ids as `Query.targets`."""
    return array("i", ids).tobytes()


def shared_prefix(first: Sequence[int], second: Sequence[int]) -> int:
    """How many leading tokens two sequences have in common."""
    for index, (a, b) in enumerate(zip(first, second, strict=False)):
        if a != b:
            return index
    return min(len(first), len(second))
