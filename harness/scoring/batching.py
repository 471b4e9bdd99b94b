"""Cut Queries into batches of about equal cost."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from harness.scoring.query import Kind, Query, shared_prefix

_SOURCE_SPREAD = 1.3  # sources are padded, so a batch holds only those of nearly one length


@dataclass(frozen=True)
class BatchRules:
    """What one forward pass of a given model may hold."""

    kind: Kind
    tokens: int  # to compute, not counting those shared
    packable_length: int = 0  # Queries up to this long may share a pass with other lengths
    sequences: int | None = None

    def packs(self, query: Query) -> bool:
        """Whether the Query may go into a packed row."""
        return len(query.tokens) <= self.packable_length


def plan_batches(
    queries: Iterable[Query], rules: BatchRules, workers: int = 1
) -> list[list[Query]]:
    """Batches of about equal cost, in a number that the workers can share evenly."""
    families: dict[int, list[Query]] = defaultdict(list)
    for query in queries:
        families[_family(query, rules)].append(query)
    batches: list[list[Query]] = []
    for _, family in sorted(families.items()):
        trees = rules.kind == "seq2seq" or (rules.kind == "causal" and rules.packs(family[0]))
        family.sort(key=lambda query: (len(query.source), query.source, query.tokens))
        if not trees:
            family.sort(key=lambda query: len(query.tokens))
        shared = [0, *(_shared(a, b, trees=trees) for a, b in pairwise(family))]
        batches += _cut(family, shared, rules, workers)
    return batches


def _family(query: Query, rules: BatchRules) -> int:
    """Queries may share a batch if this is equal: their length, or if they pack, a negative."""
    if not rules.packs(query):
        return len(query.source or query.tokens)
    return -1 - int(math.log(len(query.source) + 1, _SOURCE_SPREAD))


def _shared(previous: Query, query: Query, *, trees: bool) -> int:
    """How many of a Query's tokens cost nothing after the previous one."""
    if previous.source != query.source:
        return 0
    if previous.tokens == query.tokens:
        return query.size
    return len(query.source) + shared_prefix(previous.tokens, query.tokens) if trees else 0


def _cut(
    family: list[Query], shared: list[int], rules: BatchRules, workers: int
) -> Iterator[list[Query]]:
    total = sum(query.size for query in family) - sum(shared)
    budget = total / (math.ceil(total / rules.tokens / workers) * workers)
    start = cost = sequences = 0
    for index, (query, saved) in enumerate(zip(family, shared, strict=True)):
        if saved == query.size:
            continue
        # A cut repeats the shared tokens, so the deeper into a tree, the longer it is put off.
        is_full = cost >= budget + min(16 * saved, 2 * rules.tokens) * (saved > 2)
        if is_full or sequences == rules.sequences:
            yield family[start:index]
            start, cost, sequences = index, saved, 0
        cost += query.size - saved
        sequences += 1
    yield family[start:]
