"""Per-item outcomes, from which every figure in a result is computed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from harness.metrics.definitions import Bounds, bounds_of
from harness.metrics.intervals import Codes, Observations, interval
from harness.metrics.scores import Floats
from harness.reporting.result import Estimate

Slices = dict[str, dict[str, dict[str, Estimate]]]


@dataclass
class Outcomes:
    """Columns with an entry for each of a task's items, the skipped ones too."""

    ids: list[str]
    clusters: list[str]
    groups: list[str]
    skipped: list[str]  # the reason, or "" for a scored item
    values: dict[str, Floats]
    slices: dict[str, list[str]] = field(default_factory=dict)
    answers: dict[str, list[str]] = field(default_factory=dict)  # the top choice, by condition
    texts: dict[str, list[str]] = field(default_factory=dict)


class Numbering(dict[str, int]):
    """Numbers for names. Share one among tasks, so that a cluster has one number in them all."""

    def codes(self, names: Sequence[str]) -> Codes:
        """Each name's number."""
        return np.array([self.setdefault(name, len(self)) for name in names], np.int64)


def observe(outcomes: Outcomes, values: Floats, clusters: Numbering) -> Observations:
    """One value per item, with the task's clusters and groups."""
    groups = Numbering().codes(outcomes.groups)
    return Observations.of(values, clusters.codes(outcomes.clusters), groups)


def estimate(observations: Observations, bounds: Bounds) -> Estimate:
    """The mean as it is stored."""
    if not len(observations.values):
        return Estimate()
    found = interval(observations, bounds)._asdict()
    rounded = {name: None if x is None else round(x, 6) + 0.0 for name, x in found.items()}
    return Estimate.model_validate(rounded | {"n": len(observations.values)})


def summarize(outcomes: Outcomes) -> tuple[dict[str, Estimate], Slices]:
    """A task's metrics, and the same for each slice."""
    numbering = Numbering()
    groups, clusters = numbering.codes(outcomes.groups), Numbering().codes(outcomes.clusters)
    names, scored = list(numbering), np.array([not reason for reason in outcomes.skipped])

    def metrics(rows: Codes) -> dict[str, Estimate]:
        found, own_clusters = {}, np.unique(clusters[rows], return_inverse=True)[1]
        for key, column in outcomes.values.items():
            values, own_groups = column[rows], groups[rows]
            missing = np.isnan(values)
            empty = () if missing.all() else np.setdiff1d(own_groups, own_groups[~missing])
            gaps = {
                "undefined": int((missing & scored[rows]).sum()),
                "groups_left_out": sorted(names[group] for group in empty),
            }
            observations = Observations.of(values, own_clusters, own_groups)
            found[key] = estimate(observations, bounds_of(key)).model_copy(update=gaps)
        return found

    slices = {
        name: {value: metrics(rows) for value, rows in _rows_by_value(column).items()}
        for name, column in outcomes.slices.items()
    }
    return metrics(np.arange(len(scored))), slices


def wording_spread(slices: Slices) -> dict[str, float]:
    """For each metric, how far apart its best and worst wordings are."""
    values: dict[str, list[float]] = {}
    for metrics in slices.get("wording", {}).values():
        for key, found in metrics.items():
            if found.value is not None:
                values.setdefault(key, []).append(found.value)
    return {key: round(max(v) - min(v), 6) for key, v in values.items() if len(v) > 1}


def _rows_by_value(column: list[str]) -> dict[str, Codes]:
    rows: dict[str, list[int]] = {}
    for index, value in enumerate(column):
        rows.setdefault(value, []).append(index)
    return {value: np.array(rows[value]) for value in sorted(rows)}
