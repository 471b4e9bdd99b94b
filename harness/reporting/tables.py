"""Tables of text, and their forms: terminal, Markdown, LaTeX and CSV. Cells stay text in all."""

import csv
import io
import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

_LATEX = {c: f"\\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "ρ": r"$\rho$",
    "–": "--",
}
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?(e[-+]?\d+)?")


class Table(NamedTuple):
    """A header and rows. In a terminal, an empty row is a rule."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""

    def print(self) -> None:
        """Print to the terminal. Nothing is cut off, however narrow it is."""
        from rich import box
        from rich.console import Console
        from rich.table import Table as RichTable
        from rich.text import Text

        table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for name in self.header:
            table.add_column(Text(printable(name)), overflow="fold")
        for row in self.rows:
            table.add_row(*(Text(printable(cell)) for cell in row))
        console = Console(width=None if sys.stdout.isatty() else 1000)
        if self.title:
            console.print(Text(printable(self.title), style="bold"))
        console.print(table)
        console.print()

    def markdown(self) -> str:
        """A GitHub table."""
        rows = [[_markdown(cell) for cell in row] for row in (self.header, *self.rows) if row]
        rows.insert(1, ["---"] * len(self.header))
        title = f"**{_markdown(self.title)}**\n\n" if self.title else ""
        return title + "".join(f"| {' | '.join(row)} |\n" for row in rows)

    def latex(self) -> str:
        """A booktabs table."""
        head, *body = (" & ".join(map(_latex, r)) + r" \\" for r in (self.header, *self.rows) if r)
        lines = [r"\begin{table*}", r"\centering\small", rf"\caption{{{_latex(self.title)}}}"]
        lines += [rf"\begin{{tabular}}{{{'l' * len(self.header)}}}", r"\toprule", head, r"\midrule"]
        return "\n".join([*lines, *body, r"\bottomrule", r"\end{tabular}", r"\end{table*}", ""])

    def csv(self) -> str:
        """CSV in which no cell is a formula."""
        text = io.StringIO()
        rows = (map(_inert, row) for row in (self.header, *self.rows) if row)
        csv.writer(text, lineterminator="\n").writerows(rows)
        return text.getvalue()


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda m: repr(m[0])[1:-1], text)


def _markdown(cell: str) -> str:
    # An underscore inside a word is plain text already.
    return re.sub(
        r"[\\`*<>|&$~!]|\](?=[(\[])|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(cell)
    )


def _latex(cell: str) -> str:
    return "".join(_LATEX.get(character, character) for character in printable(cell))


def _inert(cell: str) -> str:
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell)
    return f"'{printable(cell)}" if is_formula else printable(cell)
