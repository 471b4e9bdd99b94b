from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from harness.metrics.definitions import item_outcomes
from harness.metrics.scores import ItemScores, TopToken
from harness.tasks.catalogue import Catalogue
from harness.tasks.items import Sample, Target
from harness.tasks.task import load_selected

CONDITIONS = ("affirmative", "negated", "control")
TARGETS = (Target((0,)), Target((0,), inverted=True), Target((0,)))
tables = st.integers(2, 5).flatmap(
    lambda width: st.lists(
        st.lists(st.integers(-3, 0), min_size=width, max_size=width), min_size=3, max_size=3
    )
)


def outcomes(table, *metrics, choices=None, tops=()):
    scores = ItemScores(
        choices or ("x",) * len(table[0]), TARGETS, np.array(table, np.float32), tops
    )
    return {key: values[0] for key, values in item_outcomes([scores], metrics, CONDITIONS).items()}


@pytest.fixture(scope="module")
def core_items():
    return [i for t in load_selected(Catalogue().select(["core"]), Sample())[0] for i in t.items]


@pytest.mark.parametrize(
    ("flips", "expected"),
    [((False, True, False), 1), ((False, False, False), 0), ((False, True, True), 0), (None, 0)],
    ids=["perfect", "blind to not", "flips at any word", "noise"],
)
def test_the_negation_score_of_constructed_models(core_items, flips, expected):
    draw, scored = np.random.default_rng(0), []
    for item in core_items:
        table = draw.random((3, len(item.choices)))
        for scores, flipped in zip(table, flips or (), strict=False):
            scores[list(item.targets[0].indices)] += -2 if flipped else 2
        scored.append(ItemScores(item.choices, item.targets, table))
    score = item_outcomes(scored, ["negation_score"], CONDITIONS)["negation_score"].mean()
    assert score == pytest.approx(expected, abs=0 if flips else 0.025)


@given(tables)
def test_ties_score_the_mean_over_every_order_of_the_choices(table):
    found, scores = outcomes(table, "acc", "mrr"), table[1]
    rankings = [
        sorted(order, key=lambda c: -scores[c]) for order in permutations(range(len(scores)))
    ]
    first_right = np.array([1 + (ranking[0] == 0) for ranking in rankings])
    assert found["acc.negated"] == pytest.approx(np.mean(first_right == 1))
    assert found["mrr.negated"] == pytest.approx(np.mean(1 / first_right))


@given(tables)
@pytest.mark.filterwarnings("ignore:An input array is constant")
def test_spearman_is_scipys(table):
    expected = spearmanr(table[0], table[1]).statistic
    assert outcomes(table, "spearman")["spearman"] == pytest.approx(expected, abs=1e-6, nan_ok=True)


def test_the_paired_metrics_by_hand():
    table = np.log([[0.6, 0.1, 0.1], [0.1, 0.3, 0.1], [0.4, 0.1, 0.1]])
    expected = {"agreement": 0, "control_agreement": 1, "negation_effect": 1, "pair_acc": 1}
    expected["margin_shift"] = np.log(3 / 0.25) - np.log(3 / 2)
    assert outcomes(table, *expected) == pytest.approx(expected)


def test_acc_norm_divides_by_characters():
    found = outcomes([[-6, -4]] * 3, "acc", "acc_norm", choices=("longer", "no"))
    assert (found["acc.affirmative"], found["acc_norm.affirmative"]) == (0, 1)


def test_the_top_token_is_that_of_the_whole_vocabulary():
    tops = [TopToken(-1, 1, 7), TopToken(-1, 1, 7), TopToken(-0.5, 1, 9)]
    found = outcomes([[-1, -2]] * 3, "top_true", "top_false", "top_none", tops=tops)
    assert {key for key, value in found.items() if value} == {
        "top_true.affirmative",
        "top_false.negated",
        "top_none.control",
    }
