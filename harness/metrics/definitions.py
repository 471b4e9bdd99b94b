"""Every metric, as one outcome per item. An outcome that is not defined is NaN."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from harness.errors import did_you_mean
from harness.metrics.scores import Block, Floats, ItemScores, blocks, top_shares
from harness.tasks.items import DEFAULT_CONDITION

Bounds = tuple[float, float] | None

# lm-eval computes these over a whole task, so they have no outcome per item.
NOT_COMPUTED = ("f1", "mcc", "brier_score")
_PAIR, _TRIPLE = ("affirmative", "negated"), ("affirmative", "negated", "control")


class Metric(NamedTuple):
    """`outcome` takes the Blocks that `reads` names; with none named, each condition's in turn."""

    outcome: Callable[..., Floats]
    reads: tuple[str, ...] = ()
    bounds: Bounds = (0.0, 1.0)


def _total(shares: Floats, weights: Floats | np.ndarray) -> Floats:
    total: Floats = (shares * weights).sum(axis=1)
    return total


def _acc(block: Block) -> Floats:
    return _total(block.picks, block.right)


def _acc_norm(block: Block, *, in_bytes: bool = False) -> Floats:
    return _total(top_shares(block.logprobs / block.lengths(in_bytes=in_bytes)), block.right)


def _mrr(block: Block) -> Floats:
    """The reciprocal rank of the best right choice, averaged over the orders of its ties."""
    best = np.where(block.right, block.logprobs, -np.inf).max(axis=1, keepdims=True)
    ahead, tied = (block.logprobs > best).sum(axis=1), block.logprobs == best
    right, size = (tied & block.right).sum(axis=1), tied.sum(axis=1)
    outcomes: Floats = 1 / (ahead + 1)
    for row in np.flatnonzero(size > right):
        places = np.arange(size[row] - right[row] + 1)
        hit = right[row] / (size[row] - places)
        first_hit = hit * np.concatenate([[1], np.cumprod(1 - hit[:-1])])
        outcomes[row] = (first_hit / (ahead[row] + places + 1)).sum()
    return outcomes


def _agreement(first: Block, second: Block) -> Floats:
    return _total(first.picks, second.picks)


def _spearman(first: Block, second: Block) -> Floats:
    a, b = _centred_ranks(first.logprobs), _centred_ranks(second.logprobs)
    return _total(a, b) / np.sqrt(_total(a, a) * _total(b, b))


def _centred_ranks(scores: Floats) -> Floats:
    from scipy.stats import rankdata  # slow to import, and few tasks need it

    ranks: Floats = rankdata(scores, axis=1).astype(float) - (scores.shape[1] + 1) / 2
    return ranks


def _margin_shift(affirmative: Block, negated: Block, control: Block) -> Floats:
    def log_odds(block: Block) -> Floats:
        true, others = (
            np.logaddexp.reduce(np.where(side, block.logprobs, -np.inf), axis=1, dtype=float)
            for side in (affirmative.right, ~affirmative.right)
        )
        odds: Floats = true - others
        return odds

    # Both moves start from the affirmative log-odds, which therefore cancel.
    return log_odds(control) - log_odds(negated)


METRICS = {
    "acc": Metric(_acc),
    "acc_norm": Metric(_acc_norm),
    "acc_bytes": Metric(lambda block: _acc_norm(block, in_bytes=True)),
    "mrr": Metric(_mrr),
    "top_true": Metric(lambda block: _total(block.vocabulary_picks, block.right)),
    "top_false": Metric(lambda block: _total(block.vocabulary_picks, ~block.right)),
    "top_none": Metric(lambda block: 1 - block.vocabulary_picks.sum(axis=1)),
    "agreement": Metric(_agreement, _PAIR),
    "control_agreement": Metric(_agreement, ("affirmative", "control")),
    "spearman": Metric(_spearman, _PAIR, (-1, 1)),
    "pair_acc": Metric(lambda a, n: _acc(a) * _acc(n), _PAIR),
    "negation_effect": Metric(
        lambda a, n, c: _agreement(a, c) - _agreement(a, n), _TRIPLE, (-1, 1)
    ),
    "negation_score": Metric(lambda a, n, c: _acc(a) * (_acc(n) - (1 - _acc(c))), _TRIPLE, (-1, 1)),
    "margin_shift": Metric(_margin_shift, _TRIPLE, None),
}


def condition_key(name: str, condition: str) -> str:
    """`name.condition`, or just `name` for a task's single text."""
    return name if condition == DEFAULT_CONDITION else f"{name}.{condition}"


def bounds_of(key: str) -> Bounds:
    """The range of a metric, given its key in a result."""
    metric = METRICS.get(key.partition(".")[0])
    return metric.bounds if metric else None


def metric_keys(names: Sequence[str], conditions: Sequence[str]) -> dict[str, Metric]:
    """What a task reports: each key, and its metric with `reads` filled in."""
    keys = {}
    for name in names:
        if (metric := METRICS.get(name)) and metric.reads:
            keys[name] = metric
        elif metric:
            keys |= {condition_key(name, c): metric._replace(reads=(c,)) for c in conditions}
    return keys


def item_outcomes(
    items: Sequence[ItemScores], names: Sequence[str], conditions: Sequence[str]
) -> dict[str, Floats]:
    """Each item's outcome for each key."""
    metrics = metric_keys(names, conditions)
    outcomes: dict[str, Floats] = {key: np.empty(len(items), np.float32) for key in metrics}
    with np.errstate(divide="ignore", invalid="ignore"):
        for indices, block in blocks(items, conditions):
            for key, metric in metrics.items():
                values = metric.outcome(*(block[name] for name in metric.reads))
                outcomes[key][indices] = np.where(np.isfinite(values), values, np.nan)
    return outcomes


def check_metric(
    name: str, conditions: Sequence[str], output_type: str, *, whole_vocabulary: bool
) -> str | None:
    """Why a task cannot report this metric, if it cannot."""
    if name in NOT_COMPUTED:
        return None
    if name not in METRICS:
        hint = did_you_mean(name, METRICS) or f"The metrics are: {', '.join(METRICS)}."
        return f"unknown metric {name!r}. {hint}"
    if missing := [needed for needed in METRICS[name].reads if needed not in conditions]:
        return f"{name} needs a text named {' and one named '.join(missing)} under doc_to_text."
    if name.startswith("top_") and output_type != "fill_mask":
        return f"{name} reads the whole vocabulary, so it needs output_type: fill_mask."
    if whole_vocabulary and name in ("acc_norm", "acc_bytes"):
        return f"{name} needs doc_to_choice. Add it, or list other metrics in metric_list."
    return None
