"""Lines for the terminal, in which users' text cannot act as control codes."""

import sys

from harness.reporting.tables import printable


def say(text: str = "") -> None:
    """Print a command's output."""
    sys.stdout.write(_lines(text))


def report(text: str) -> None:
    """Print progress, a warning or an error."""
    sys.stdout.flush()
    sys.stderr.write(_lines(text))


def _lines(text: str) -> str:
    return "".join(f"{printable(line)}\n" for line in text.split("\n"))
