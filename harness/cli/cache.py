"""`harness cache`."""

from argparse import Namespace

from harness.cli.messages import say
from harness.files import writing
from harness.reporting.tables import Table
from harness.scoring.store import cache_files, remove, store_path


def run(arguments: Namespace) -> None:
    """Show or clear the stored scores. Downloaded data and models are left alone."""
    wanted = arguments.model and f"hf:{arguments.model.removeprefix('hf:')} ("
    files = [file for file in cache_files() if not wanted or file.model.startswith(wanted)]
    folder, size = store_path("").parent, f"{sum(file.size for file in files) / 1e6:,.1f} MB"
    if arguments.action == "clear":
        with writing(folder):
            for file in files:
                remove(file.path)
        say(f"Removed {size} of scores from {folder}")
        return
    rows = [[file.model, f"{file.scores:,}", f"{file.size / 1e6:,.1f}"] for file in files]
    if rows:
        Table(["Model", "Queries", "MB"], sorted(rows)).print()
    say(f"{size} in {folder}")
