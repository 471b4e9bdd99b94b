"""Find the rows that a task file's dataset keys name."""

import glob
from pathlib import Path
from typing import Any

from harness.errors import DataUnavailableError, HarnessError, ProblemsError, first_line
from harness.locations import is_offline
from harness.tasks.downloads import source_files
from harness.tasks.readers import FORMATS, Record, read_file
from harness.tasks.schema import TaskConfig
from harness.tasks.yaml_files import Document

_FILE_BUILDERS = ("json", "csv", "parquet", "text")
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")


def read_split(config: TaskConfig, document: Document, split: str | None) -> list[Record]:
    """The rows of one split. Files named in dataset_path are the same for every split."""
    names, options = config.dataset_path, config.dataset_kwargs or {}
    if names[0] in _FILE_BUILDERS:
        records = _read_files(options.get("data_files"), "dataset_kwargs", config, document, split)
    elif len(names) == 1 and _is_dataset(names[0]):
        records = _read_dataset(config, document, split)
    else:
        records = _read_files(names, "dataset_path", config, document, split)
    if config.join:
        others = _read_files(config.join.data_files, "join", config, document, split)
        _join(records, others, config.join.on)
    return records


def _read_files(
    files: Any, key: str, config: TaskConfig, document: Document, split: str | None
) -> list[Record]:
    if isinstance(files, dict):
        only = next(iter(files.values())) if len(files) == 1 else None
        files = files.get(split) if split else only
    if not files:
        raise HarnessError(
            f"{document.where(key)}: data_files has no file for the split {split!r}.",
            "Make test_split one of its keys.",
        )
    return [
        record
        for name in (files if isinstance(files, list) else [files])
        for path in _find_files(str(name), config, document, key)
        for record in read_file(path, config.dataset_kwargs or {}, config.lines_per_row)
    ]


def _join(records: list[Record], others: list[Record], column: str) -> None:
    by_value: dict[str, Record] = {}
    problems = []
    for other in others:
        value = other.row.get(column)
        if value is None or by_value.setdefault(str(value), other) is not other:
            problems.append(
                f"{other.where}: join: {column!r} is missing or repeated. Make it unique."
            )
    for record in records:
        if (match := by_value.get(str(record.row.get(column)))) is None:
            problems.append(
                f"{record.where}: join: no joined row has the {column} {record.row.get(column)!r}. "
                "Check that both files are of one version and split."
            )
        else:
            record.row.update(match.row | record.row)
    if problems:
        raise ProblemsError(problems)


def _is_dataset(name: str) -> bool:
    return ":" not in name and Path(name).suffix.lower() not in FORMATS + _SPREADSHEETS


def _find_files(name: str, config: TaskConfig, document: Document, key: str) -> list[Path]:
    source, _, pattern = name.partition(":")
    if source in config.sources:
        return source_files(source, config.sources[source], pattern)
    # lm-eval reads data_files relative to the working folder.
    folders = [document.folder_of(key), *([Path()] if key == "dataset_kwargs" else [])]
    for folder in folders:
        path = folder / Path(name).expanduser()
        if path.is_file():
            return [path]
        if matches := sorted(glob.glob(name, root_dir=folder)):  # noqa: PTH207 - may be absolute
            return [folder / match for match in matches]
    raise DataUnavailableError(
        f"{document.where(key)}: the data file {name} does not exist.",
        "Give a path relative to the task file, or SOURCE:FILE with an entry under `sources`.",
    )


def _read_dataset(config: TaskConfig, document: Document, split: str | None) -> list[Record]:
    name, at = config.dataset_path[0], document.where("dataset_path")
    local = document.folder_of("dataset_path") / name
    options = dict(config.dataset_kwargs or {})
    options.pop("trust_remote_code", None)  # dataset scripts never run
    if split is None:
        raise HarnessError(f"{at}: the dataset {name} needs a split.", "Add test_split.")

    import datasets
    from huggingface_hub import constants

    was_offline = datasets.config.HF_HUB_OFFLINE, constants.HF_HUB_OFFLINE
    if is_offline():
        datasets.config.HF_HUB_OFFLINE = constants.HF_HUB_OFFLINE = True
    try:
        subset = None if config.dataset_name is None else str(config.dataset_name)
        path = str(local) if local.is_dir() else name
        rows = datasets.load_dataset(path, subset, split=split, **options).to_list()
    except Exception as error:
        remedy = "Unset HARNESS_OFFLINE." if is_offline() else "Check its name, split and access."
        raise DataUnavailableError(
            f"{at}: cannot load the dataset {name}: {first_line(error)}.", remedy
        ) from None
    finally:
        datasets.config.HF_HUB_OFFLINE, constants.HF_HUB_OFFLINE = was_offline
    return [Record(row, f"{name} ({split})", number) for number, row in enumerate(rows, 1)]
