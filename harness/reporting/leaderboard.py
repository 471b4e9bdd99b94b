"""leaderboard.json, derived from the result files of a folder."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from harness.errors import HarnessError
from harness.files import write_text
from harness.metrics.intervals import rank_ranges
from harness.reporting.outcomes import estimate
from harness.reporting.result import Estimate, ItemCounts, Settings, Stored
from harness.reporting.standings import (
    Standing,
    is_official,
    lacking,
    runs,
    score_bounds,
    standings,
)
from harness.reporting.storage import LEADERBOARD_FILE, ResultFile, read_result, result_paths
from harness.tasks.benchmarks import Benchmark, load_benchmarks


class Row(Stored):
    """A model that has run a whole benchmark."""

    rank: int
    rank_range: tuple[int, int]
    """The ranks that paired tests at the 5% level cannot tell apart from this one."""
    model: str
    notes: list[str]
    """What sets this run apart, such as its dtype or few-shot examples."""
    entrant: str
    """Identifies the weights and settings."""
    kind: str
    parameters: int
    score: Estimate
    share_scored: float
    tasks: dict[str, dict[str, Estimate]]

    @property
    def label(self) -> str:
        """The model's name, with its notes."""
        return f"{self.model} ({', '.join(self.notes)})" if self.notes else self.model


class Unranked(Stored):
    """A model that has run only part of a benchmark, and so has no score."""

    model: str
    lacks: list[str]


class Board(Stored):
    """One benchmark's ranking."""

    version: int
    summary: str
    scores: dict[str, str]
    """The score is the mean of these tasks' metrics."""
    official_items: bool
    """False if the data differ from those that the benchmark pins."""
    rows: list[Row]


class Listed(Stored):
    """One result file."""

    model: str
    file: str
    oracle: bool
    settings: Settings
    items: ItemCounts
    metrics: dict[str, Estimate]


class Leaderboard(Stored):
    """Every result in a folder, and a ranking for each benchmark that some model has completed."""

    schema_version: Literal[1] = 1
    benchmarks: dict[str, Board]
    incomplete: dict[str, list[Unranked]]
    tasks: dict[str, list[Listed]]

    def text(self) -> str:
        """The file's content."""
        return self.model_dump_json(indent=1) + "\n"


def build_leaderboard(files: Sequence[ResultFile]) -> Leaderboard:
    """Rank and list results."""
    boards, incomplete = {}, {}
    for name, benchmark in load_benchmarks().items():
        if ranked := standings(files, benchmark):
            boards[name] = _board(ranked, benchmark)
        unranked = [
            Unranked(model=next(iter(run.values())).result.model.name, lacks=lacks)
            for run in runs(files, benchmark)
            if (lacks := lacking(run, benchmark))
        ]
        if unranked:
            incomplete[name] = sorted(unranked, key=lambda entry: (entry.model, entry.lacks))
    tasks: dict[str, list[Listed]] = {}
    for file in sorted(files, key=lambda file: (file.result.task, file.path.parts[-2:])):
        result, place = file.result, "/".join(file.path.parts[-2:])
        shared = {key: getattr(result, key) for key in ("oracle", "settings", "items", "metrics")}
        tasks.setdefault(result.task, []).append(
            Listed(model=result.model.name, file=place, **shared)
        )
    return Leaderboard(benchmarks=boards, incomplete=incomplete, tasks=tasks)


def rewrite_leaderboard(folder: Path, warn: Callable[[str], None]) -> Leaderboard:
    """Rewrite a folder's leaderboard. A file that cannot be read is reported and left alone."""
    files, benchmarks = [], load_benchmarks().values()
    for path in result_paths(folder):
        try:
            file = read_result(path)
            if (
                any(file.result.task in b.scores for b in benchmarks)
                and not file.result.settings.limit
            ):
                _ = file.outcomes
            files.append(file)
        except HarnessError as error:
            warn(f"Left out of the leaderboard: {error}")
    leaderboard = build_leaderboard(files)
    write_text(folder / LEADERBOARD_FILE, leaderboard.text())
    return leaderboard


def _board(ranked: list[Standing], benchmark: Benchmark) -> Board:
    ranges = rank_ranges([standing.observations for standing in ranked])
    scores = [estimate(standing.observations, score_bounds(benchmark)) for standing in ranked]
    labels = Counter((s.result.model.name, *s.result.notes) for s in ranked)
    rows = []
    for standing, score, rank_range in zip(ranked, scores, ranges, strict=True):
        first, results = standing.result, [file.result for file in standing.files.values()]
        has_namesake = labels[first.model.name, *first.notes] > 1
        left_out = [
            f"{task}/{group}"
            for task, key in benchmark.scores.items()
            for group in standing.files[task].result.metrics[key].groups_left_out
        ]
        scored, total = (sum(getattr(r.items, n) for r in results) for n in ("scored", "total"))
        rows.append(
            Row(
                rank=1 + [other.value for other in scores].index(score.value),
                rank_range=rank_range,
                model=first.model.name,
                notes=first.notes + [first.entrant] * has_namesake,
                entrant=first.entrant,
                kind=first.model.kind,
                parameters=first.model.parameters,
                score=score.model_copy(update={"groups_left_out": left_out}),
                share_scored=round(scored / total, 6),
                tasks={result.task: result.metrics for result in results},
            )
        )
    return Board(
        version=benchmark.version,
        summary=benchmark.summary,
        scores=benchmark.scores,
        official_items=all(is_official(f.result, benchmark) for f in ranked[0].files.values()),
        rows=rows,
    )
