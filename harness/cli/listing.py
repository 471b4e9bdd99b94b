"""`harness ls`."""

from argparse import Namespace

from harness.cli.messages import report
from harness.reporting.tables import Table
from harness.tasks.catalogue import Catalogue


def run(arguments: Namespace) -> None:
    """List tasks and benchmarks."""
    catalogue = Catalogue(arguments.include_path)
    tasks = [[t.name, ", ".join(t.tags), t.summary] for _, t in sorted(catalogue.tasks.items())]
    Table(["Task", "Tags", "Summary"], tasks).print()
    benchmarks = [[b.name, str(len(b.tasks)), b.summary] for b in catalogue.benchmarks.values()]
    Table(["Benchmark", "Tasks", "Summary"], benchmarks).print()
    for error in catalogue.unreadable.values():
        report(f"Not read: {error}")
