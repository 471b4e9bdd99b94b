"""Results and rankings laid out as tables."""

from collections.abc import Iterator, Sequence

from harness.reporting.leaderboard import Board, Row
from harness.reporting.result import Estimate, Result
from harness.reporting.tables import Table


def figure(value: float | None) -> str:
    """Three decimals."""
    return "no score" if value is None else f"{round(value, 3) + 0.0:.3f}"


def span(estimate: Estimate) -> str:
    """The 95% interval."""
    return "" if estimate.low is None else f"[{figure(estimate.low)}, {figure(estimate.high)}]"


def p_value(p: float | None) -> str:
    """Four decimals."""
    return "" if p is None else "<0.0001" if p < 1e-4 else f"{p:.4f}"


def share(part: float) -> str:
    """A percentage that is 100% only for the whole."""
    return "100%" if part == 1 else f"{min(part, 0.999):.1%}"


def results_table(results: Sequence[Result]) -> Table:
    """One model's results."""
    rows: list[list[str]] = []
    for result in results:
        items = result.items
        scored = f"{items.scored:,}/{items.total:,} {share(items.scored / items.total)}"
        cells = [[key, figure(found.value), span(found)] for key, found in result.metrics.items()]
        for index, row in enumerate(cells or [["", "", ""]]):
            rows.append(["", *row, ""] if index else [result.label, *row, scored])
    header = ["Task", "Metric", "Value", "95% interval", "Items scored"]
    return Table(header, rows, ", ".join([results[0].model.name, *results[0].notes]))


def remarks(result: Result) -> Iterator[str]:
    """What a reader must know to interpret a result's figures."""
    for reason, count in result.items.skipped.items():
        yield f"{count:,} skipped: {reason}"
    if result.items.dropped_choices:
        yield f"{result.items.dropped_choices:,} choices dropped: not one token"
    left_out = {group for found in result.metrics.values() for group in found.groups_left_out}
    if left_out:
        yield f"left out of a mean, with no score: {result.group_by} {', '.join(sorted(left_out))}"
    for key, found in result.metrics.items():
        if found.undefined:
            yield f"{key} is undefined on {found.undefined:,} items"
    if result.metrics_not_computed:
        yield f"not computed: {', '.join(result.metrics_not_computed)}"
    for key, spread in list(result.wording_spread.items())[:1]:
        yield f"{key} spreads by {figure(spread)} across wordings"


def rank_text(row: Row) -> str:
    """The rank, with the range that it cannot be told from."""
    best, worst = row.rank_range
    return str(row.rank) if best == worst else f"{row.rank} ({best}–{worst})"


def board_table(name: str, board: Board, top: int | None = None) -> Table:
    """A ranking, for reading."""
    rows = [
        [rank_text(r), r.label, r.kind, figure(r.score.value), span(r.score), share(r.share_scored)]
        for r in board.rows[:top]
    ]
    metrics = " and ".join(dict.fromkeys(board.scores.values()))
    caveat = "" if board.official_items else ", on other data than the official items"
    header = ["Rank", "Model", "Kind", "Score", "95% interval", "Scored"]
    return Table(header, rows, f"{name}: mean {metrics}{caveat}")
