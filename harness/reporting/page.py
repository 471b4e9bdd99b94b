"""The leaderboard as one static page, which needs no network."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from harness.reporting.leaderboard import Row, build_leaderboard
from harness.reporting.markup import TEMPLATES
from harness.reporting.plots import context_plot, size_plot
from harness.reporting.result import Estimate
from harness.reporting.standings import Run, standings
from harness.reporting.storage import ResultFile
from harness.tasks.benchmarks import load_benchmarks

_FEATURED, _SCORE = "core", "negation_score"
_HEAT_MAPS = {
    "By relation, with the fact stated": ("negation_facts_context", "relation"),
    "By relation, with the fact recalled": ("negation_facts", "relation"),
    "By form of negation": ("negation_forms", "form"),
    "By control, which must not flip the answer": ("negation_forms", "control_form"),
}

Ranked = Sequence[tuple[Row, Run]]


class HeatMap(NamedTuple):
    """Each model's score on each value of a slice."""

    title: str
    columns: list[str]
    rows: list[tuple[Row, list[Estimate]]]


class Example(NamedTuple):
    """An item's two texts, and each model's answer to each with whether it is right."""

    task: str
    texts: list[str]
    answers: list[tuple[Row, list[tuple[str, bool]]]]


def render_page(files: Sequence[ResultFile]) -> str:
    """The whole page."""
    boards = build_leaderboard(files).benchmarks
    plots: list[str | None] = []
    ranked: Ranked = []
    if featured := boards.get(_FEATURED):
        runs = [standing.files for standing in standings(files, load_benchmarks()[_FEATURED])]
        ranked = list(zip(featured.rows, runs, strict=True))
        plots = [size_plot(featured), context_plot(featured)]
    return TEMPLATES.get_template("page.html").render(
        boards=boards,
        featured=_FEATURED,
        kinds=sorted({row.kind for board in boards.values() for row in board.rows}),
        plots=[plot for plot in plots if plot],
        heat_maps=[
            _heat_map(title, *where, ranked) for title, where in _HEAT_MAPS.items() if ranked
        ],
        examples=list(_examples(ranked)) if ranked else [],
        licences={k: v for file in files for k, v in file.result.data_licences.items()},
    )


def _heat_map(title: str, task: str, column: str, ranked: Ranked) -> HeatMap:
    slices = [(row, run[task].result.slices[column]) for row, run in ranked]
    values = list(slices[0][1])
    return HeatMap(title, values, [(row, [s[v][_SCORE] for v in values]) for row, s in slices])


def _examples(ranked: Ranked) -> Iterator[Example]:
    """For each task, the first item that divides the models most evenly."""
    conditions = ("affirmative", "negated")
    for task, first in ranked[0][1].items():
        ids, outcomes = first.outcomes.ids, [run[task].outcomes for _, run in ranked]
        places = [{item: n for n, item in enumerate(own.ids)} for own in outcomes]
        rows = [[place[item] for item in ids] for place in places]
        right = np.array([o.values["pair_acc"][r] for o, r in zip(outcomes, rows, strict=True)])
        chosen = int(np.nan_to_num(abs(right.mean(axis=0) - 0.5), nan=1).argmin())
        answers = [
            (
                row,
                [
                    (o.answers[c][r[chosen]], o.values[f"acc.{c}"][r[chosen]] == 1)
                    for c in conditions
                ],
            )
            for (row, _), o, r in zip(ranked, outcomes, rows, strict=True)
        ]
        yield Example(task, [first.outcomes.texts[c][chosen] for c in conditions], answers)
