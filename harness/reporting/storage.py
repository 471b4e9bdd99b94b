"""A result on disk: its JSON file, and beside it the per-item outcomes in Parquet."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import parquet
from pydantic import ValidationError

from harness.errors import HarnessError, first_line
from harness.files import replacing, write_text
from harness.hashing import digest
from harness.reporting.outcomes import Outcomes
from harness.reporting.result import Result

LEADERBOARD_FILE = "leaderboard.json"
_ITEMS_SUFFIX, _SAMPLES_SUFFIX = ".items.parquet", ".samples.jsonl"
_FAMILIES = ("values", "slices", "answers", "texts")
_MAX_BYTES, _MAX_ITEMS = 200_000_000, 50_000_000


@dataclass(frozen=True)
class ResultFile:
    """A stored result. Its outcomes are read when first needed."""

    path: Path
    result: Result

    @cached_property
    def outcomes(self) -> Outcomes:
        """The per-item outcomes."""
        path = self.path.with_suffix(_ITEMS_SUFFIX)
        try:
            with parquet.ParquetFile(path) as file:
                if not file.metadata.num_rows == self.result.items.total <= _MAX_ITEMS:
                    raise ValueError("it has another number of items")
                return _from_columns(file.read().to_pydict(), list(self.result.metrics))
        except (OSError, ValueError, KeyError, TypeError, pa.ArrowException) as error:
            reason = first_line(error) if path.exists() else "it is missing"
            raise HarnessError(
                f"Cannot read the per-item outcomes in {path}: {reason}.",
                "Keep that file beside its result, or run the task again.",
            ) from None


def result_path(folder: Path, result: Result) -> Path:
    """Where a result goes. Only an identical run has the same path."""
    settings, items = result.settings, result.items
    task = [result.task, result.task_version, result.task_hash, items.hash, items.examples_hash]
    part = f".mini{settings.per_group}" if settings.per_group else ""
    part += f".limit{settings.limit}" if settings.limit else ""
    model = _slug(result.model.name.removeprefix("hf:").replace("/", "__"))
    return folder / model / f"{_slug(result.task)}{part}-{digest([result.entrant, *task], 8)}.json"


def samples_path(result_file: Path) -> Path:
    """Where --log_samples writes."""
    return result_file.with_suffix(_SAMPLES_SUFFIX)


def write_result(folder: Path, result: Result, outcomes: Outcomes) -> Path:
    """Store a result. The JSON file comes last, so it never stands without its outcomes."""
    path = result_path(folder, result)
    columns: dict[str, Any] = {
        "id": outcomes.ids,
        "cluster": [
            None if c == i else c for c, i in zip(outcomes.clusters, outcomes.ids, strict=True)
        ],
        "group": outcomes.groups,
        "skipped": outcomes.skipped,
    }
    for family in _FAMILIES:
        columns |= {f"{family}/{k}": column for k, column in getattr(outcomes, family).items()}
    with replacing(path.with_suffix(_ITEMS_SUFFIX)) as temporary:
        plain = {"use_dictionary": False, "write_statistics": False}
        parquet.write_table(
            pa.table(columns), temporary, compression="zstd", compression_level=7, **plain
        )
    write_text(path, result.model_dump_json(indent=1) + "\n")
    return path


def read_result(path: Path) -> ResultFile:
    """Read one result file."""
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise HarnessError(f"{path} is over the limit of {_MAX_BYTES:,} bytes for a result.")
        content = json.loads(path.read_bytes())
        version = content.get("schema_version") if isinstance(content, dict) else None
        if isinstance(version, int) and version > 1:
            raise HarnessError(
                f"{path} has the newer format {version}.", "Upgrade negation-harness."
            )
        return ResultFile(path, Result.model_validate(content))
    except ValidationError as error:
        detail = error.errors()[0]
        reason = f"{'.'.join(map(str, detail['loc'])) or 'the file'}: {detail['msg']}"
    except OSError as error:
        raise HarnessError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        reason = first_line(error)
    raise HarnessError(f"{path} is not a result file ({reason}).", "`harness eval` writes them.")


def result_paths(folder: Path) -> list[Path]:
    """The result files in an output folder, or in one model's part of it."""
    found = [*folder.glob("*.json"), *folder.glob("*/*.json")]
    return sorted(p for p in found if p.name != LEADERBOARD_FILE and not p.name.startswith("."))


def read_results(paths: Iterable[Path]) -> list[ResultFile]:
    """Read result files and folders of them, oldest run first."""
    files: list[ResultFile] = []
    for path in paths:
        if not (found := result_paths(path) if path.is_dir() else [path]):
            raise HarnessError(f"{path} holds no result files.", "`harness eval` writes them.")
        files += map(read_result, found)
    return sorted(files, key=lambda file: file.result.run.date)


def of_model(files: list[ResultFile], name: str) -> list[ResultFile]:
    """One model's results. `hf:` may be left out, and so may an owner or a folder's parents."""
    names, bare = {file.result.model.name for file in files}, name.removeprefix("hf:")
    tail = Path(bare).name
    found = (
        names & {name, f"hf:{bare}"}
        or {known for known in names if known.endswith(f"/{bare}")}
        or names & {f"hf:{tail}"}
    )
    if len(found) != 1:
        cause = f"{name} is neither a result file nor the name of one model that has results."
        raise HarnessError(cause, f"The models are: {', '.join(sorted(names))}.")
    return [file for file in files if file.result.model.name in found]


def _from_columns(columns: dict[str, list[Any]], metrics: list[str]) -> Outcomes:
    families: dict[str, dict[str, Any]] = {family: {} for family in _FAMILIES}
    for name, column in columns.items():
        family, _, key = name.partition("/")
        if family in families:
            families[family][key] = column
    families["values"] = {key: np.array(families["values"][key], np.float32) for key in metrics}
    ids = columns["id"]
    clusters = [i if c is None else c for c, i in zip(columns["cluster"], ids, strict=True)]
    return Outcomes(ids, clusters, columns["group"], columns["skipped"], **families)


def _slug(name: str) -> str:
    return re.sub(r"[^\w.-]+", "_", name).strip(".").encode()[:150].decode(errors="ignore") or "_"
