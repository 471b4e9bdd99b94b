"""Which results make up a benchmark, and its score."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from harness.metrics.definitions import Bounds, bounds_of
from harness.metrics.intervals import Observations
from harness.reporting.outcomes import Numbering, observe
from harness.reporting.result import Result
from harness.reporting.storage import ResultFile
from harness.tasks.benchmarks import Benchmark

Run = dict[str, ResultFile]  # one entrant's result for each task


class Standing(NamedTuple):
    """An entrant's whole benchmark."""

    files: Run
    observations: Observations

    @property
    def result(self) -> Result:
        """Any of its results, for what they all share."""
        return next(iter(self.files.values())).result


def belongs(result: Result, benchmark: Benchmark) -> bool:
    """Whether a result is a whole run of one of the benchmark's tasks."""
    member = benchmark.tasks.get(result.task)
    part = benchmark.per_group if result.group_by else None
    return (
        member is not None
        and member.version == result.task_version
        and (result.settings.limit, result.settings.per_group) == (None, part)
    )


def is_official(result: Result, benchmark: Benchmark) -> bool:
    """Whether it was scored on the very items that the benchmark pins."""
    if not belongs(result, benchmark):
        return False
    return benchmark.tasks[result.task].items in (None, result.items.hash)


def runs(files: Iterable[ResultFile], benchmark: Benchmark) -> list[Run]:
    """Each entrant's latest results, complete or not, on one set of items.

    That set is the pinned one if any result has it, and otherwise the latest result's.
    """
    members = [file for file in files if belongs(file.result, benchmark)]
    members.sort(key=lambda file: (is_official(file.result, benchmark), file.result.run.date))
    item_sets = {file.result.task: file.result.items.hash for file in members}
    found: dict[str, Run] = defaultdict(dict)
    for file in members:
        if file.result.items.hash == item_sets[file.result.task]:
            found[file.result.entrant][file.result.task] = file
    return [{task: run[task] for task in benchmark.tasks if task in run} for run in found.values()]


def lacking(run: Run, benchmark: Benchmark) -> list[str]:
    """The tasks that keep a run from having a score."""
    return [
        task
        for task, member in benchmark.tasks.items()
        if task not in run or (member.score and not _has_value(run[task].result, member.score))
    ]


def standings(files: Sequence[ResultFile], benchmark: Benchmark) -> list[Standing]:
    """The complete runs, best first."""
    clusters, found = Numbering(), []
    for run in runs(files, benchmark):
        if not lacking(run, benchmark):
            scored = [(run[task].outcomes, key) for task, key in benchmark.scores.items()]
            parts = [observe(outcomes, outcomes.values[key], clusters) for outcomes, key in scored]
            found.append(Standing(run, Observations.average(parts)))
    return sorted(found, key=lambda s: (-round(s.observations.mean, 9), s.result.model.name))


def score_bounds(benchmark: Benchmark) -> Bounds:
    """The range of a benchmark's score. All its scored metrics have the same one."""
    return bounds_of(next(iter(benchmark.scores.values())))


def _has_value(result: Result, key: str) -> bool:
    return key in result.metrics and result.metrics[key].value is not None
