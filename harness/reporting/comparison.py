"""Paired differences between two models, on the items that both scored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from harness.errors import HarnessError
from harness.metrics.definitions import bounds_of
from harness.metrics.intervals import Observations, paired_p
from harness.metrics.scores import Floats
from harness.reporting.outcomes import Numbering, Outcomes, estimate, observe
from harness.reporting.result import Estimate
from harness.reporting.standings import belongs
from harness.reporting.storage import ResultFile
from harness.reporting.summaries import figure, p_value, span
from harness.reporting.tables import Table
from harness.tasks.benchmarks import load_benchmarks


class Difference(NamedTuple):
    """The first model's mean less the second's."""

    first: float | None
    second: float | None
    estimate: Estimate
    p: float | None

    def cells(self) -> list[str]:
        """The two means, their difference, its interval, p and the number of items."""
        means = map(figure, (self.first, self.second, self.estimate.value))
        return [*means, span(self.estimate), p_value(self.p), f"{self.estimate.n:,}"]


class Pair:
    """Two models' outcomes for the same items, lined up."""

    def __init__(self, first: Outcomes, second: Outcomes) -> None:
        self.first, self.second = first, second
        # Default ids are row numbers, which another order of the same rows would mismatch.
        own, other = _identities(first), _identities(second)
        if not (first.texts and second.texts) or sorted(own) != sorted(other):
            own, other = first.ids, second.ids
        if sorted(own) != sorted(other):
            raise HarnessError("The two results have other item ids.", "Run both on one task file.")
        self.order = np.empty(len(own), np.int64)
        self.order[_sorting(own)] = _sorting(other)

    def values(self, key: str, rows: Sequence[bool] | bool = True) -> tuple[Floats, Floats]:
        """Both models' outcomes, NaN wherever either has none or `rows` is false."""
        first, second = self.first.values[key], self.second.values[key][self.order]
        shared = ~np.isnan(first + second) & np.asarray(rows)
        return np.where(shared, first, np.nan), np.where(shared, second, np.nan)

    def difference(self, key: str, rows: Sequence[bool] | bool = True) -> Difference:
        """The paired difference in one metric."""
        return difference([(self, key)], rows)


def difference(parts: Sequence[tuple[Pair, str]], rows: Sequence[bool] | bool = True) -> Difference:
    """The paired difference in the mean of several tasks' metrics."""
    clusters, observed = Numbering(), []
    for pair, key in parts:
        first, second = pair.values(key, rows)
        if np.isnan(first).all():
            return Difference(None, None, Estimate(), None)
        observed.append([observe(pair.first, v, clusters) for v in (first, second, first - second)])
    a, b, gaps = (Observations.average(side) for side in zip(*observed, strict=True))
    bounds = bounds_of(parts[0][1])
    bounds = bounds and (bounds[0] - bounds[1], bounds[1] - bounds[0])
    return Difference(a.mean, b.mean, estimate(gaps, bounds), paired_p(gaps))


def comparison_tables(
    first: Sequence[ResultFile], second: Sequence[ResultFile], top: int
) -> Iterator[Table]:
    """The differences, and then for each task the items on which the two differ most."""
    sides = [{(f.result.task, f.result.items.hash): f for f in files} for files in (first, second)]
    shared = [(sides[0][key], sides[1][key]) for key in sorted(sides[0].keys() & sides[1].keys())]
    if not shared:
        cause = "The two have no task with the same items."
        raise HarnessError(cause, "Run both with the same --tasks, --limit and --seed.")
    pairs = [(a.result, Pair(a.outcomes, b.outcomes)) for a, b in shared]
    rows = []
    for benchmark in load_benchmarks().values():
        members = {result.task: pair for result, pair in pairs if belongs(result, benchmark)}
        if members.keys() == benchmark.tasks.keys():
            parts = [(members[task], key) for task, key in benchmark.scores.items()]
            rows.append([benchmark.name, "score", *difference(parts).cells()])
    for result, pair in pairs:
        rows += [[result.label, key, *pair.difference(key).cells()] for key in _keys(pair)]
    a, b = (", ".join([file.result.model.name, *file.result.notes]) for file in shared[0])
    header = ["Task", "Metric", "A", "B", "A - B", "95% interval", "p", "Items"]
    yield Table(header, rows, f"A: {a}    B: {b}")
    for result, pair in pairs:
        for key in _keys(pair)[:1]:
            if items := _most_different(pair, key, top):
                header = ["Item", "Text", "A answers", "B answers", "A", "B"]
                yield Table(header, items, f"{result.label}: the largest differences in {key}")


def _keys(pair: Pair) -> list[str]:
    return [key for key in pair.first.values if key in pair.second.values]


def _most_different(pair: Pair, key: str, top: int) -> list[list[str]]:
    first, second = pair.values(key)
    gaps, rows = np.nan_to_num(np.abs(first - second)), []
    for index in np.argsort(-gaps, kind="stable")[: max(min(top, np.count_nonzero(gaps)), 0)]:
        for n, (name, answers) in enumerate(pair.first.answers.items()):
            text = pair.first.texts[name][index] if pair.first.texts else name
            cells = [text, answers[index], pair.second.answers[name][pair.order[index]]]
            values = [figure(float(side[index])) for side in (first, second)]
            rows.append(["", *cells, "", ""] if n else [pair.first.ids[index], *cells, *values])
    return rows


def _identities(outcomes: Outcomes) -> list[str]:
    return [repr(row) for row in zip(outcomes.groups, *outcomes.texts.values(), strict=True)]


def _sorting(keys: list[str]) -> list[int]:
    return sorted(range(len(keys)), key=keys.__getitem__)
