"""Errors that users can fix. The command line prints them without a traceback."""

import difflib
from collections.abc import Iterable, Sequence

SHOWN_PROBLEMS = 20


class HarnessError(Exception):
    """A cause and, where there is one, its remedy."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())


class DataUnavailableError(HarnessError):
    """A task's data is neither on this machine nor downloadable."""


class ProblemsError(HarnessError):
    """Several faults found in one pass over a file."""

    def __init__(self, problems: Sequence[str]) -> None:
        self.problems = list(problems)
        lines = self.problems[:SHOWN_PROBLEMS]
        if hidden := len(self.problems) - len(lines):
            lines.append(f"... and {hidden} more. `harness validate` lists them all.")
        super().__init__("\n".join(lines))


def did_you_mean(word: str, known: Iterable[str], count: int = 1) -> str:
    """Suggest the nearest known names, or return "" when none is near."""
    names = {name.lower(): name for name in known}
    near = [names[name] for name in difflib.get_close_matches(word.lower(), names, n=count)]
    return f"Did you mean {' or '.join(map(repr, near))}?" if near else ""


def first_line(error: BaseException) -> str:
    """A library's error, short enough to quote in a message."""
    lines = str(error).strip().splitlines()
    return (lines[0] if lines else type(error).__name__).rstrip(".")
