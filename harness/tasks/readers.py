"""Data files to rows. Cells stay text, exactly as written."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jsonlines

from harness.errors import HarnessError, first_line
from harness.files import read_text
from harness.tasks import limits
from harness.tasks.templates import Row

FORMATS = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".txt")
_DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}


class Record(NamedTuple):
    """A row and where it came from."""

    row: Row
    origin: str
    number: int

    @property
    def where(self) -> str:
        """The place to look, for an error message."""
        return f"{self.origin}, row {self.number}"


def read_file(path: Path, options: dict[str, Any], lines_per_row: int = 1) -> list[Record]:
    """Read a data file. Rows are numbered as an editor or a spreadsheet shows them."""
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise HarnessError(f"{path}: unknown data format.", f"Save it as {', '.join(FORMATS)}.")
    try:
        if path.stat().st_size > limits.DATA_FILE_BYTES:
            raise HarnessError(f"{path} is over the limit of {limits.DATA_FILE_BYTES:,} bytes.")
        if suffix == ".parquet":
            rows = _parquet_rows(path)
        elif suffix in (".csv", ".tsv"):
            rows = _table_rows(path, options)
        elif suffix == ".txt":
            rows = _text_rows(path, lines_per_row)
        else:
            rows = _json_rows(path, options.get("field")) if suffix == ".json" else _jsonl(path)
        origin = str(path)
        records = [Record(row, origin, number) for number, row in rows]
    except UnicodeDecodeError:
        remedy = "Save it as UTF-8 (in Excel, as CSV UTF-8)."
        raise HarnessError(f"{path} is not UTF-8 text.", remedy) from None
    except (OSError, RecursionError) as error:
        raise HarnessError(f"Cannot read {path}: {first_line(error)}.") from None
    for record in records:
        if not isinstance(record.row, dict):
            raise HarnessError(f"{record.where}: expected an object with named fields.")
    return records


def _lines(path: Path) -> list[tuple[int, str]]:
    stripped = map(str.strip, read_text(path).split("\n"))
    return [(number, line) for number, line in enumerate(stripped, 1) if line]


def _jsonl(path: Path) -> Iterator[tuple[int, Any]]:
    lines = _lines(path)
    try:
        rows = jsonlines.Reader(line for _, line in lines).iter(allow_none=True)
        yield from zip((number for number, _ in lines), rows, strict=True)
    except jsonlines.InvalidLineError as error:
        raise HarnessError(
            f"{path}, row {lines[error.lineno - 1][0]}: not valid JSON: {error.__cause__}.",
            "Write one object a line, or name a file that holds one list .json.",
        ) from None


def _json_rows(path: Path, field: str | None) -> Iterator[tuple[int, Any]]:
    try:
        content = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":  # `datasets` writes JSON Lines to files named .json
            return _jsonl(path)
        raise HarnessError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}.") from None
    if field and isinstance(content, dict):
        content = content.get(field)
    if not isinstance(content, list):
        raise HarnessError(
            f"{path}: expected a list of rows.",
            "If the list is under a key, name it: dataset_kwargs: {field: KEY}.",
        )
    return enumerate(content, 1)


def _parquet_rows(path: Path) -> Iterator[tuple[int, Any]]:
    import pyarrow.parquet

    try:
        return enumerate(pyarrow.parquet.read_table(path).to_pylist(), 1)
    except pyarrow.ArrowException as error:
        raise HarnessError(f"{path}: not valid Parquet: {first_line(error)}.") from None


def _text_rows(path: Path, lines_per_row: int) -> Iterator[tuple[int, Row]]:
    lines = _lines(path)
    if len(lines) % lines_per_row:
        raise HarnessError(
            f"{path}: its {len(lines)} lines do not divide into rows of {lines_per_row}.",
            "Look for a missing line.",
        )
    for start in range(0, len(lines), lines_per_row):
        texts = [line for _, line in lines[start : start + lines_per_row]]
        yield lines[start][0], {"text": "\n".join(texts), "lines": texts}


def _table_rows(path: Path, options: dict[str, Any]) -> Iterator[tuple[int, Row]]:
    delimiter = str(options.get("delimiter") or ("\t" if path.suffix.lower() == ".tsv" else ","))
    header: list[str] | None = options.get("column_names")
    number = 0
    try:
        text = io.StringIO(read_text(path))
        reader = csv.reader(text, delimiter=delimiter, strict=True, skipinitialspace=True)
        for number, raw_cells in enumerate(reader, 1):
            cells = [cell.strip() for cell in raw_cells]
            if not any(cells):
                continue
            if header is None:
                header = _checked_header(cells, delimiter, f"{path}, row {number}")
            elif cells == header:
                raise HarnessError(f"{path}, row {number} repeats the header.", "Delete that row.")
            else:
                yield number, _named_cells(header, cells, f"{path}, row {number}")
    except (csv.Error, TypeError) as error:
        raise HarnessError(
            f"{path}, row {number + 1}: cannot be split into cells: {error}.",
            "Check the delimiter, and double each quotation mark inside a quoted cell.",
        ) from None


def _checked_header(names: list[str], delimiter: str, where: str) -> list[str]:
    for other, plural in _DELIMITERS.items():
        if len(names) == 1 and other != delimiter and other in names[0]:
            raise HarnessError(
                f"{where}: the cells are separated by {plural}.",
                f"Save the file with {_DELIMITERS.get(delimiter, repr(delimiter))}, or add "
                f"dataset_kwargs: {{delimiter: {json.dumps(other)}}} to the task.",
            )
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise HarnessError(f"{where}: two columns are named {repeated[0]!r}.", "Rename one.")
    return names


def _named_cells(header: list[str], cells: list[str], where: str) -> Row:
    if sum(map(bool, header)) == 1 and sum(map(bool, cells)) > 1:
        raise HarnessError(
            f"{where} has more cells than the first row, {' '.join(header).strip()!r}.",
            "If that is a title above the header, delete it.",
        )
    if len(cells) > len(header) and any(cells[len(header) :]):
        raise HarnessError(
            f"{where} has {len(cells)} cells, but the header has {len(header)}.",
            "Put quotation marks around any cell that contains the delimiter.",
        )
    padded = cells + [""] * (len(header) - len(cells))
    return {name: cell or None for name, cell in zip(header, padded, strict=False) if name}
