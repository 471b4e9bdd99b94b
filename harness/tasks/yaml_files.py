"""Read YAML with its includes, keeping the file and line of every key."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from harness.errors import HarnessError, first_line
from harness.files import read_text
from harness.tasks import limits

KeyPath = tuple[str | int, ...]

_CONSTANTS = {"": None, "~": None, "null": None}
_BOOLEANS = {"true": True, "True": True, "false": False, "False": False}
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")
_CORE_TAG = re.compile(r"tag:yaml\.org,2002:[a-z]+")


@dataclass
class Document:
    """A YAML mapping, and where each of its keys was written."""

    path: Path
    values: dict[str, Any] = field(default_factory=dict)
    origins: dict[KeyPath, tuple[Path, int]] = field(default_factory=dict)
    tags: list[tuple[KeyPath, str]] = field(default_factory=list)

    def where(self, *key: str | int) -> str:
        """The file and line of a key, or of its nearest parent."""
        while key and key not in self.origins:
            key = key[:-1]
        if not key:
            return str(self.path)
        path, line = self.origins[key]
        return f"{path}, line {line}"

    def folder_of(self, key: str) -> Path:
        """The folder that paths under this key are relative to."""
        return self.origins.get((key,), (self.path, 0))[0].parent

    def overlay(self, other: "Document") -> None:
        """Replace top-level keys with those of `other`."""
        self.values |= other.values
        kept = {key: at for key, at in self.origins.items() if key[0] not in other.values}
        self.origins = kept | other.origins
        self.tags = [tag for tag in self.tags if tag[0][0] not in other.values] + other.tags


def read_document(path: Path) -> Document:
    """Read a file. Its keys replace those of the files that it includes."""
    merged = Document(path)
    files_read = 0

    def add(file: Path, chain: tuple[Path, ...]) -> None:
        nonlocal files_read
        files_read += 1
        own = _parse(file, _read_checked(file))
        at = own.where("include")
        includes = own.values.get("include") or []
        for name in includes if isinstance(includes, list) else [includes]:
            included = file.parent / str(name)
            if included.resolve() in chain:
                raise HarnessError(f"{at}: {name} includes itself.", "Break the cycle.")
            if len(chain) > limits.INCLUDE_DEPTH or files_read > limits.INCLUDED_FILES:
                raise HarnessError(
                    f"{at}: includes go past the limit of {limits.INCLUDE_DEPTH} levels",
                    f"or {limits.INCLUDED_FILES} files. Merge some of them.",
                )
            if not included.is_file():
                raise HarnessError(
                    f"{at}: the included file {name} does not exist.",
                    "Give its path relative to this file.",
                )
            add(included, (*chain, included.resolve()))
        merged.overlay(own)

    add(path, (path.resolve(),))
    merged.values.pop("include", None)
    return merged


def _read_checked(path: Path) -> str:
    try:
        if path.stat().st_size > limits.TASK_FILE_BYTES:
            raise HarnessError(
                f"{path} is over the limit of {limits.TASK_FILE_BYTES:,} bytes for a task file.",
                "Keep rows in a data file and name it in dataset_path.",
            )
        return read_text(path)
    except UnicodeDecodeError:
        raise HarnessError(f"{path} is not UTF-8 text.", "Save it as UTF-8.") from None
    except OSError as error:
        raise HarnessError(f"Cannot read {path}: {error.strerror}.") from None


@lru_cache(maxsize=256)
def _parse(path: Path, text: str) -> Document:
    try:
        root = YAML(typ="safe", pure=True).compose(text)
    except MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        raise HarnessError(
            f"{path}, line {mark.line + 1}: not valid YAML: {error.problem}.",
            "Indent with spaces, and quote any text that has {{, [MASK] or a colon.",
        ) from None
    except (YAMLError, RecursionError) as error:
        raise HarnessError(f"{path}: not valid YAML: {first_line(error)}.") from None
    if not isinstance(root, MappingNode):
        raise HarnessError(f"{path}: expected lines of the form `key: value`.")
    document = Document(path)
    document.values = _convert(root, (), document)
    return document


def _convert(node: Node, key: KeyPath, document: Document) -> Any:
    if len(document.origins) > limits.YAML_VALUES or len(key) > limits.YAML_DEPTH:
        raise HarnessError(
            f"{document.where(*key[:1])}: with its aliases expanded, the file is over the limit",
            f"of {limits.YAML_VALUES:,} values or {limits.YAML_DEPTH} levels. Use fewer aliases.",
        )
    if key and not _CORE_TAG.fullmatch(str(node.tag)):
        document.tags.append((key, str(node.tag)))
    if isinstance(node, MappingNode):
        return _convert_mapping(node, key, document)
    if isinstance(node, SequenceNode):
        for index, child in enumerate(node.value):
            document.origins[*key, index] = document.path, child.start_mark.line + 1
        return [_convert(child, (*key, i), document) for i, child in enumerate(node.value)]
    return node.value if getattr(node, "style", None) else _plain_scalar(node.value)


def _convert_mapping(node: MappingNode, key: KeyPath, document: Document) -> dict[str, Any]:
    inherited: dict[str, Any] = {}
    mapping: dict[str, Any] = {}
    for name_node, child in node.value:
        name, line = name_node.value, name_node.start_mark.line + 1
        if not isinstance(name, str):
            raise HarnessError(
                f"{document.path}, line {line}: YAML reads an unquoted {{{{ as a mapping.",
                'Put the template in quotes: "{{ ... }}".',
            )
        is_same_note = key == ("metadata",) and mapping.get(name) == child.value
        if name in mapping and not is_same_note:
            raise HarnessError(
                f"{document.path}, line {line}: the key {name!r} is repeated",
                f"(first on line {document.origins[*key, name][1]}). Keep one of the two.",
            )
        document.origins[*key, name] = document.path, line
        value = _convert(child, (*key, name), document)
        if name == "<<" and isinstance(value, dict):
            inherited |= value
        else:
            mapping[name] = value
    return inherited | mapping


def _plain_scalar(text: str) -> Any:
    """A number only if it prints back as written, so 010, 12:30 and `no` stay text."""
    if number := _NUMBER.fullmatch(text):
        value = float(text) if number[1] else int(text)
        return value if str(value) == text else text
    return (_CONSTANTS | _BOOLEANS).get(text, text)
