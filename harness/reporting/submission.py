"""What the published board accepts, and the check of what it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from harness.errors import HarnessError, ProblemsError
from harness.files import write_text
from harness.hashing import digest
from harness.metrics.definitions import bounds_of
from harness.reporting.leaderboard import Leaderboard, build_leaderboard
from harness.reporting.outcomes import summarize, wording_spread
from harness.reporting.result import Result
from harness.reporting.standings import is_official, lacking, runs
from harness.reporting.storage import (
    LEADERBOARD_FILE,
    ResultFile,
    read_results,
    result_paths,
    write_result,
)
from harness.tasks.benchmarks import load_benchmarks
from harness.tasks.catalogue import Catalogue
from harness.tasks.task import config_hash, load_config

_TOLERANCE = 1e-5


def add_results(board: Path, files: Sequence[ResultFile]) -> Leaderboard:
    """Take results in. If any is refused, none is added."""
    problems = [f"{file.path}: {why}" for file in files if (why := _refusal(file))]
    if problems:
        raise ProblemsError(problems)
    present = read_results([board]) if result_paths(board) else []
    complete, gaps = set(), {}
    for benchmark in load_benchmarks().values():
        for run in runs([*present, *files], benchmark):
            for file in run.values():
                if lacks := lacking(run, benchmark):
                    gaps[_identity(file.result)] = f"{benchmark.name} also needs {', '.join(lacks)}"
                else:
                    complete.add(_identity(file.result))
    if partial := [file for file in files if _identity(file.result) not in complete]:
        raise ProblemsError(
            [
                f"{file.path}: a partial run: {gaps[_identity(file.result)]}, with a score. "
                "Add a whole benchmark at once."
                for file in partial
            ]
        )
    for file in files:
        # Texts from data that is not shipped are not ours to publish.
        texts = {} if file.result.data_licences else file.outcomes.texts
        write_result(board, file.result, replace(file.outcomes, texts=texts))
    leaderboard = build_leaderboard(read_results([board]))
    write_text(board / LEADERBOARD_FILE, leaderboard.text())
    return leaderboard


def check_board(board: Path) -> int:
    """Recompute every figure in a folder of results. Returns the number of results."""
    files = read_results([board])
    problems = [f"{file.path}: {fault}" for file in files for fault in _faults(file)]
    try:
        stored = Leaderboard.model_validate_json((board / LEADERBOARD_FILE).read_bytes())
    except (OSError, ValueError):
        stored = None
    if stored is None or not _same(stored.model_dump(), build_leaderboard(files).model_dump()):
        problems.append(
            f"{board / LEADERBOARD_FILE} does not follow from the results. "
            f"`harness leaderboard add {board} --board {board}` rewrites it."
        )
    if problems:
        raise ProblemsError(problems)
    return len(files)


def _identity(result: Result) -> tuple[str, str, str]:
    return result.entrant, result.task, result.items.hash


def _refusal(file: ResultFile) -> str | None:
    result = file.result
    benchmarks = [b for b in load_benchmarks().values() if result.task in b.tasks]
    if not benchmarks:
        return f"{result.task} is in no benchmark. `harness ls` lists them."
    if result.settings.limit:
        return f"a partial run, with --limit {result.settings.limit}. Run it without."
    version = benchmarks[0].tasks[result.task].version
    if result.task_version != version:
        return (
            f"it ran version {result.task_version} of {result.task}, not {version}. Run it again."
        )
    if not any(is_official(result, benchmark) for benchmark in benchmarks):
        return "it was scored on another item set than the benchmark's. Use the official data."
    if result.task_hash != config_hash(load_config(Catalogue().tasks[result.task].path)[0]):
        return f"it ran an edited {result.task}. Use the shipped task file."
    return next(_faults(file), None)


def _faults(file: ResultFile) -> Iterator[str]:
    """Where a result does not follow from its per-item outcomes."""
    result = file.result
    try:
        outcomes = file.outcomes
    except HarnessError as error:
        yield str(error)
        return
    is_skipped = np.array([bool(reason) for reason in outcomes.skipped])
    scored = sorted(i for i, skipped in zip(outcomes.ids, is_skipped, strict=True) if not skipped)
    skips = {reason: outcomes.skipped.count(reason) for reason in set(outcomes.skipped) - {""}}
    counts = result.items
    if (len(scored), digest(scored), skips) != (counts.scored, counts.scored_hash, counts.skipped):
        yield "its item counts do not match the per-item outcomes. Run it again."
    for key, values in outcomes.values.items():
        low, high = bounds_of(key) or (-np.inf, np.inf)
        outside = (values < low - _TOLERANCE) | (values > high + _TOLERANCE)
        if outside.any() or not np.isnan(values[is_skipped]).all():
            yield f"{key} has impossible per-item outcomes. Run it again."
    metrics, slices = summarize(outcomes)
    derived = {"metrics": metrics, "slices": slices, "wording_spread": wording_spread(slices)}
    stored, recomputed = result.model_dump(), result.model_copy(update=derived).model_dump()
    for name in derived:
        if not _same(stored[name], recomputed[name]):
            yield f"its {name} do not follow from the per-item outcomes. Run it again."


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_same(first[k], second[k]) for k in first)
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_same, first, second))
    if isinstance(first, float) and isinstance(second, float):
        return abs(first - second) <= _TOLERANCE
    return bool(first == second)
