"""`harness eval`."""

import os
import subprocess
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from harness.cli.messages import report, say
from harness.errors import HarnessError, first_line
from harness.files import check_writable
from harness.reporting.result import Result
from harness.scoring.options import model_location, parse_model_args
from harness.tasks.catalogue import Catalogue
from harness.tasks.items import Sample
from harness.tasks.task import Task, load_selected

if TYPE_CHECKING:
    from harness.scoring.workers import Workers


def run(arguments: Namespace) -> int:
    """Evaluate in this process, in those that a launcher started, or in new ones."""
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        if arguments.num_processes != 1 and "WORLD_SIZE" not in os.environ:
            return _launch(arguments)
        return _evaluate(arguments, None)

    from harness.scoring.workers import LaunchedWorkers

    workers, status = LaunchedWorkers(arguments.device), 1
    if workers.rank:
        return workers.serve()
    try:
        status = _evaluate(arguments, workers)
    except HarnessError as error:
        report(f"Error: {error}")  # now, since a launcher kills the rest once one has failed
    workers.stop(status)
    return status


def _launch(arguments: Namespace) -> int:
    import torch

    gpus = 0 if arguments.device == "cpu" else torch.cuda.device_count()
    count = arguments.num_processes or max(gpus, 1)
    if 0 < gpus < count:
        raise HarnessError(f"There are {gpus} GPUs for {count} processes.", "Use `all`.")
    threads = {"OMP_NUM_THREADS": str(max(torch.get_num_threads() // count, 1))}
    launcher = ["torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    command = [sys.executable, "-m", *launcher, f"--nproc-per-node={count}", "-m", "harness"]
    return subprocess.call([*command, *arguments.words], env=threads | os.environ)  # noqa: S603


def _evaluate(arguments: Namespace, workers: "Workers | None") -> int:
    options = parse_model_args(arguments.model_args)
    locations = list(dict.fromkeys(model_location(model, options) for model in arguments.model))
    selected = Catalogue(arguments.include_path).select(arguments.tasks)
    report(f"Selected: {', '.join(selection.name for selection in selected)}")
    sample = Sample(arguments.limit, None, arguments.seed, arguments.num_fewshot)
    tasks, not_run = load_selected(selected, sample)
    check_writable(arguments.output_path)
    results: list[Result] = []
    failures = 0
    try:
        for location in locations:
            done = len(results)
            try:
                _evaluate_model(location, tasks, arguments, workers, results)
            except (HarnessError, RuntimeError, ValueError, MemoryError) as error:
                is_ours = isinstance(error, HarnessError)
                report(f"Error: {error if is_ours else f'{location} failed: {first_line(error)}.'}")
                failures += 1
            _print_results(results[done:])
    finally:
        if results:
            _print_leaderboard(arguments, results)
    for name, reason in not_run.items():
        say(f"{name}: not run. {reason}")
    return int(failures > 0)


def _evaluate_model(
    location: str,
    tasks: list[Task],
    arguments: Namespace,
    workers: "Workers | None",
    results: list[Result],
) -> None:
    from harness.evaluation import RunOptions, run_model
    from harness.scoring.checkpoint import open_checkpoint
    from harness.scoring.workers import Workers

    workers = workers or Workers(arguments.device)
    checkpoint = open_checkpoint(location, parse_model_args(arguments.model_args), workers.device)
    report(f"{checkpoint.name}: {checkpoint.kind}, {checkpoint.dtype_name}, on {checkpoint.device}")
    options = RunOptions(
        apply_chat_template=arguments.apply_chat_template,
        system_instruction=arguments.system_instruction,
        batch_size=arguments.batch_size,
        cache=not arguments.no_cache,
        output_path=arguments.output_path,
        log_samples=arguments.log_samples,
    )
    for result, _ in run_model(tasks, checkpoint, workers, options):
        results.append(result)


def _print_results(results: list[Result]) -> None:
    from harness.reporting.summaries import remarks, results_table

    if results:
        results_table(results).print()
        for result in results:
            if notes := list(remarks(result)):
                say(f"{result.task}: {'; '.join(notes)}.")
        say()


def _print_leaderboard(arguments: Namespace, results: list[Result]) -> None:
    from harness.reporting.leaderboard import rewrite_leaderboard
    from harness.reporting.summaries import board_table

    leaderboard = rewrite_leaderboard(arguments.output_path, report)
    ran = {(result.entrant, result.task) for result in results if not result.settings.limit}
    for name, board in leaderboard.benchmarks.items():
        if any((row.entrant, task) in ran for row in board.rows for task in board.scores):
            board_table(name, board).print()
    say(f"Results and leaderboard.json are in {arguments.output_path}")
