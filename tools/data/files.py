"""Where the shipped data lives, and how it is read and written."""

import argparse
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

Row = dict[str, Any]

DATA_FOLDER = Path(__file__).resolve().parents[2] / "tasks" / "data"
_LISTS_FOLDER = Path(__file__).resolve().parent / "lists"


def read_lists(name: str) -> dict[str, Any]:
    """Read one of the model-labelled inputs in tools/data/lists."""
    return dict(YAML(typ="safe").load(_LISTS_FOLDER / f"{name}.yaml"))


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def write_rows(path: Path, rows: Iterable[Mapping[str, object]]) -> None:
    """Write JSON Lines atomically, so that a failed build leaves the old file whole."""
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in rows]
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".tmp")
    unfinished.write_text("".join(lines), encoding="utf-8", newline="\n")
    unfinished.replace(path)
    print(f"Wrote {len(lines)} rows to {path}")


def builder_parser(description: str | None, file_name: str) -> argparse.ArgumentParser:
    """Start the command line of a builder that writes one file."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--output",
        type=Path,
        default=DATA_FOLDER / file_name,
        help=f"the file to write (default: tasks/data/{file_name})",
    )
    return parser
