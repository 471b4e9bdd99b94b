"""`harness compare` and `harness report`."""

import fnmatch
from argparse import Namespace
from pathlib import Path

from harness.cli.messages import say
from harness.errors import HarnessError
from harness.reporting.comparison import comparison_tables
from harness.reporting.paper import paper_tables
from harness.reporting.storage import ResultFile, of_model, read_results


def compare(arguments: Namespace) -> None:
    """Print paired differences."""
    sides = [_side(name, arguments) for name in (arguments.a, arguments.b)]
    for table in comparison_tables(sides[0], sides[1], arguments.top):
        table.print()


def report(arguments: Namespace) -> None:
    """Print the paper's tables."""
    for table in paper_tables(read_results(arguments.paths or [Path("results")])):
        say(table.latex() if arguments.format == "latex" else table.markdown())


def _side(name: str, arguments: Namespace) -> list[ResultFile]:
    path = Path(name)
    if path.exists() and not (path / "config.json").exists():
        files = read_results([path])
    else:
        files = of_model(read_results([arguments.output_path]), name)
    patterns = [part for word in arguments.tasks for part in word.split(",")] or ["*"]
    files = [f for f in files if any(fnmatch.fnmatchcase(f.result.task, p) for p in patterns)]
    if len(entrants := {file.result.entrant: file.path for file in files}) > 1:
        raise HarnessError(
            f"{name} has results for several weights or settings.",
            f"Name one result file, such as {' or '.join(map(str, list(entrants.values())[:4]))}.",
        )
    return files
