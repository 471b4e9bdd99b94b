import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.metrics.intervals import Observations, interval, paired_p, rank_ranges


def observed(values, clusters=None, groups=None):
    clusters = np.arange(len(values)) if clusters is None else np.array(clusters)
    groups = np.zeros(len(values), int) if groups is None else np.array(groups)
    return Observations.of(np.array(values, float), clusters, groups)


def test_equal_groups_have_the_error_of_the_small_one():
    found = interval(observed([0, 1] * 505, groups=[0] * 10 + [1] * 1000), (0, 1))
    assert (found.value, found.stderr) == pytest.approx((0.5, 0.08), abs=0.005)


def test_ten_differences_one_way():
    assert paired_p(observed([1] * 10 + [0] * 90)) == pytest.approx(0.002, abs=1e-4)


def test_copies_within_a_cluster_add_no_certainty():
    values = np.random.default_rng(0).integers(2, size=50)
    copied = observed(np.repeat(values, 4), np.repeat(np.arange(50), 4))
    assert interval(copied, (0, 1)) == pytest.approx(interval(observed(values), (0, 1)))


def test_the_error_is_that_of_resampling_whole_clusters():
    draw = np.random.default_rng(0)
    values = draw.random((200, 1)) + draw.random((200, 3))
    resampled = [values[draw.integers(200, size=200)].mean() for _ in range(3000)]
    found = interval(observed(values.ravel(), np.repeat(np.arange(200), 3)), None)
    assert found.stderr == pytest.approx(np.std(resampled), rel=0.05)


@given(st.lists(st.sampled_from([-1, 0, 0.5, 1]), min_size=1, max_size=40))
def test_an_interval_holds_its_value_stays_in_range_and_has_width(values):
    value, low, high, _ = interval(observed(values), (-1, 1))
    assert -1 - 1e-9 <= low <= value + 1e-9 <= high + 2e-9 <= 1 + 3e-9
    assert high - low > 0.05


@pytest.mark.parametrize(
    ("rate", "sizes", "wordings", "bounds"),
    [
        (0.5, [100], 1, (0, 1)),
        (0.03, [60], 1, (0, 1)),
        (0.3, [10, 200], 1, (0, 1)),
        (0.2, [40] * 5, 4, (0, 1)),
        (0.1, [40] * 5, 4, (-1, 1)),
        (0.5, [30], 2, None),
    ],
)
def test_coverage_by_simulation(rate, sizes, wordings, bounds):
    draw, count, covered = np.random.default_rng(0), sum(sizes), []
    clusters = np.repeat(np.arange(count), wordings)
    groups = np.repeat(np.arange(len(sizes)), sizes)[clusters]
    for _ in range(1000):
        values = draw.random(len(clusters)) < draw.beta(rate, 1 - rate, count)[clusters]
        found = interval(observed(values, clusters, groups), bounds)
        covered.append(found.low <= rate <= found.high)
    assert 0.93 <= np.mean(covered) <= 0.99


@pytest.mark.parametrize("count", [12, 60, 500])
def test_the_paired_test_keeps_its_level(count):
    draw = np.random.default_rng(0)
    rejections = [paired_p(observed(draw.normal(size=count))) < 0.05 for _ in range(300)]
    assert 0.02 <= np.mean(rejections) <= 0.08


def test_ranks_are_told_apart_by_paired_differences():
    best = np.tile([1, 1, 1, 0], 25)
    close, worse = best * (np.arange(100) > 0), best * (np.arange(100) > 15)
    assert rank_ranges(list(map(observed, (best, close, worse)))) == [(1, 2), (1, 2), (3, 3)]
