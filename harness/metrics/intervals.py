"""Means with 95% intervals, and paired tests.

Clusters, not items, are the independent observations. The variance is the one that resampling
whole clusters within each group converges to, computed in closed form.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, stdtrit

from harness.metrics.definitions import Bounds
from harness.metrics.scores import Floats

Codes = NDArray[np.integer]

_Z = 1.959964
_EXACT_CLUSTERS, _SIMULATED_CLUSTERS, _FLIPS = 16, 300, 20_000


class Interval(NamedTuple):
    """A mean. One cluster alone gives no standard error."""

    value: float
    low: float | None
    high: float | None
    stderr: float | None


@dataclass(frozen=True)
class Observations:
    """Outcomes, none of them NaN, and the weight of each in the mean."""

    values: Floats
    clusters: Codes
    groups: Codes  # numbered from 0, without gaps
    weights: Floats

    @classmethod
    def of(cls, values: Floats, clusters: Codes, groups: Codes) -> "Observations":
        """The defined outcomes, with every group weighing the same."""
        defined = ~np.isnan(values)
        _, codes, sizes = np.unique(groups[defined], return_inverse=True, return_counts=True)
        weights = 1 / (sizes[codes] * len(sizes))
        return cls(values[defined].astype(float), clusters[defined], codes, weights)

    @classmethod
    def average(cls, parts: Sequence["Observations"]) -> "Observations":
        """The equal mean of several tasks. A cluster that they share stays one observation."""
        offsets = np.cumsum([0, *(part.groups.max() + 1 for part in parts)])
        return cls(
            np.concatenate([part.values for part in parts]),
            np.concatenate([part.clusters for part in parts]),
            np.concatenate([part.groups + at for part, at in zip(parts, offsets, strict=False)]),
            np.concatenate([part.weights for part in parts]) / len(parts),
        )

    @property
    def mean(self) -> float:
        """The weighted mean."""
        return float((self.values * self.weights).sum())

    def by_cluster(self, per_item: Floats, count: int = 0) -> Floats:
        """Sum over each cluster's items."""
        return np.bincount(self.clusters, per_item, minlength=count).astype(float)

    @cached_property
    def influences(self) -> Floats:
        """Each item's pull on the mean. Summed by cluster and squared, they give the variance."""
        groups, width = self.groups, int(self.clusters.max()) + 1
        counts = np.bincount(np.unique(groups.astype(np.int64) * width + self.clusters) // width)
        means = np.bincount(groups, self.values) / np.bincount(groups)
        # A group of one cluster has no spread of its own, so it is measured from the whole.
        centres = np.where(counts > 1, means, self.mean)
        counts = np.where(counts > 1, counts, max(len(np.unique(self.clusters)), 2))
        scales = np.sqrt(counts / (counts - 1))
        pulls: Floats = (self.values - centres[groups]) * self.weights * scales[groups]
        return pulls


def interval(observations: Observations, bounds: Bounds) -> Interval:
    """A Wilson interval at the effective sample size, or a t interval for an unbounded metric."""
    value = observations.mean
    count = 1 / np.square(observations.by_cluster(observations.weights)).sum()
    if count < 1 + 1e-9:
        widest = bounds or (None, None)
        return Interval(value, widest[0], widest[1], None)
    stderr = float(np.sqrt(np.square(observations.by_cluster(observations.influences)).sum()))
    quantile = float(stdtrit(max(count - 1, 1), 0.975))
    if bounds is None:
        return Interval(value, value - quantile * stderr, value + quantile * stderr, stderr)
    floor, span = bounds[0], bounds[1] - bounds[0]
    share = min(max((value - floor) / span, 0), 1)
    # Even if all outcomes agree, this part of the clusters could have gone either way unseen.
    unseen = _Z**2 / (count + _Z**2)
    low, high = share * (1 - unseen), share + (1 - share) * unseen
    if 0 < share < 1:
        k = (quantile * stderr / span) ** 2 / (share * (1 - share))
        centre, half = share + k / 2, np.sqrt(k * share * (1 - share) + k * k / 4)
        low, high = min(low, (centre - half) / (1 + k)), max(high, (centre + half) / (1 + k))
    return Interval(value, float(floor + span * low), float(floor + span * high), stderr)


def paired_p(differences: Observations) -> float:
    """The two-sided p-value of a zero mean difference, by flipping the sign of each cluster."""
    totals = differences.by_cluster(differences.values * differences.weights)
    totals = np.sort(totals[np.abs(totals) > 1e-12])
    count, observed = len(totals), abs(totals.sum()) * (1 - 1e-9)
    if count > _SIMULATED_CLUSTERS:
        return float(2 * ndtr(-observed / np.sqrt(np.square(totals).sum())))
    if count <= _EXACT_CLUSTERS:
        flips = np.arange(2**count)[:, None] >> np.arange(count) & 1
    else:
        flips = np.random.default_rng(0).integers(2, size=(_FLIPS, count), dtype=np.int8)
        flips[0] = 0  # the observed signs count as one of the draws
    return float((np.abs((1 - 2 * flips) @ totals) >= observed - 1e-15).mean())


def rank_ranges(rows: Sequence[Observations]) -> list[tuple[int, int]]:
    """The best and worst rank of each row, counting only paired differences at p < 0.05."""
    width = max(int(row.clusters.max()) for row in rows) + 1
    pulls = np.stack([row.by_cluster(row.influences, width) for row in rows])
    covariance, means = pulls @ pulls.T, np.array([row.mean for row in rows])
    variances = np.diag(covariance)[:, None] + np.diag(covariance) - 2 * covariance
    beats = means[:, None] - means > _Z * np.sqrt(np.maximum(variances, 0)) + 1e-9
    return [(1 + int(beats[:, n].sum()), len(rows) - int(beats[n].sum())) for n in range(len(rows))]
