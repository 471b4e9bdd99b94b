"""`harness leaderboard`."""

import sys
from argparse import Namespace

from harness.cli.messages import say
from harness.errors import HarnessError
from harness.files import write_text
from harness.reporting.exports import board_csv, model_index
from harness.reporting.leaderboard import build_leaderboard
from harness.reporting.page import render_page
from harness.reporting.plots import size_plot
from harness.reporting.storage import of_model, read_results
from harness.reporting.submission import add_results, check_board
from harness.reporting.summaries import board_table


def add(arguments: Namespace) -> None:
    """Take results into the board."""
    files = read_results(arguments.paths)
    leaderboard = add_results(arguments.board, files)
    added = {file.result.task for file in files}
    for name, board in leaderboard.benchmarks.items():
        if added & board.scores.keys():
            board_table(name, board).print()
    say(f"Added {len(files)} results to {arguments.board}")


def check(arguments: Namespace) -> None:
    """Recompute the board."""
    say(f"All {check_board(arguments.board)} results follow from their per-item outcomes.")


def build(arguments: Namespace) -> None:
    """Write the page."""
    path = arguments.output_path / "index.html"
    write_text(path, render_page(read_results([arguments.board])))
    say(f"Wrote {path}")


def export(arguments: Namespace) -> None:
    """Print the board in another format."""
    files = read_results([arguments.board])
    if arguments.format == "model-index":
        if not arguments.model:
            raise HarnessError("A model-index is about one model.", "Add --model.")
        sys.stdout.write(model_index([file.result for file in of_model(files, arguments.model)]))
        return
    boards = build_leaderboard(files).benchmarks
    if (board := boards.get(arguments.benchmark)) is None:
        raise HarnessError(
            f"No model in {arguments.board} has run the whole of {arguments.benchmark}.",
            f"The rankings there are: {', '.join(boards) or 'none'}.",
        )
    if arguments.format == "markdown":
        sys.stdout.write(board_table(arguments.benchmark, board, arguments.top).markdown())
    else:
        is_csv = arguments.format == "csv"
        sys.stdout.write(board_csv(board, arguments.top) if is_csv else size_plot(board))
