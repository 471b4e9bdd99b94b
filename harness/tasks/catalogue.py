"""Which tasks and benchmarks exist, and which of them `--tasks` selects."""

import fnmatch
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from harness.errors import HarnessError, did_you_mean
from harness.locations import SHIPPED
from harness.tasks.benchmarks import load_benchmarks
from harness.tasks.yaml_files import Document, read_document

_YAML = (".yaml", ".yml")


class Entry(NamedTuple):
    """A task file, read only as far as a listing needs."""

    name: str
    path: Path
    tags: list[str]
    output_type: str
    summary: str


class Selection(NamedTuple):
    """A task to run. One that is not `required` is passed over if its data cannot be had."""

    name: str
    path: Path
    required: bool
    per_group: int | None = None


class Catalogue:
    """The shipped tasks, and those under the given folders."""

    def __init__(self, include_paths: Sequence[Path] = ()) -> None:
        self.benchmarks = load_benchmarks()
        self.tasks: dict[str, Entry] = {}
        self.groups: dict[str, list[Any]] = {}
        self.unreadable: dict[Path, HarnessError] = {}
        self._namesakes: dict[str, Path] = {}
        for folder in [SHIPPED / "tasks", *include_paths]:
            if not folder.exists():
                raise HarnessError(f"--include_path {folder} does not exist.")
            for path in sorted(folder.rglob("*")) if folder.is_dir() else [folder]:
                hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
                if path.suffix.lower() in _YAML and not hidden:
                    self._add(path)

    def _add(self, path: Path) -> None:
        try:
            document = read_document(path)
        except HarnessError as error:
            self.unreadable[path] = error
            return
        name, group = document.values.get("task"), document.values.get("group")
        if isinstance(name, list) and isinstance(group, str):
            self.groups[group] = name
        elif name is not None:
            entry = _entry(document)
            known = self.tasks.setdefault(entry.name, entry)
            if known.path.resolve() != path.resolve():
                self._namesakes[entry.name] = path

    def select(self, requests: Iterable[str]) -> list[Selection]:
        """Resolve names, globs, tags, benchmarks and YAML paths, each task once."""
        selected: dict[tuple[Path, int | None], Selection] = {}
        for request in requests:
            words = [request] if Path(request[:1000]).suffix in _YAML else request.split()
            for word in map(str.strip, ",".join(words).split(",")):
                for selection in self._resolve(word) if word else ():
                    key = selection.path.resolve(), selection.per_group
                    if selection.required or key not in selected:
                        selected[key] = selection
        if not selected:
            raise HarnessError("No task was given.", "`harness ls` lists them.")
        return list(selected.values())

    def _resolve(self, word: str, parents: tuple[str, ...] = ()) -> Iterator[Selection]:
        if Path(word).suffix.lower() in _YAML:
            yield Selection(_entry(read_document(Path(word))).name, Path(word), required=True)
        elif benchmark := self.benchmarks.get(word):
            for name in benchmark.tasks:
                yield Selection(name, self.tasks[name].path, True, benchmark.per_group)
        elif word in self.tasks:
            yield self._selection(word, required=True)
        elif word in self.groups and word not in parents:
            for member in self.groups[word]:
                if not isinstance(member, str):
                    cause = f"The group {word} changes its tasks' keys, which is not supported."
                    raise HarnessError(cause, "Name the tasks themselves.")
                yield from self._resolve(member, (*parents, word))
        else:
            yield from (self._selection(name, required=False) for name in self._matches(word))

    def _matches(self, word: str) -> list[str]:
        for path, error in self.unreadable.items():
            if fnmatch.fnmatchcase(path.stem, word):
                raise error
        names = [
            name
            for name, entry in sorted(self.tasks.items())
            if word in entry.tags or fnmatch.fnmatchcase(name, word)
        ]
        if names:
            return names
        tags = {tag for entry in self.tasks.values() for tag in entry.tags}
        hint = did_you_mean(word, {*self.tasks, *self.benchmarks, *self.groups, *tags}, 3)
        if Path(word).is_file():
            hint = "It is a file; if the shell expanded a glob to it, put the glob in quotes."
        elif Path(f"{word}.yaml").is_file():
            hint = f"Did you mean the file {word}.yaml?"
        unread = "".join(f"\nNot read: {error}" for error in list(self.unreadable.values())[:5])
        cause = f"No task, tag or benchmark matches {word!r}."
        raise HarnessError(cause, (hint or "`harness ls` lists them.") + unread)

    def _selection(self, name: str, *, required: bool) -> Selection:
        if name in self._namesakes:
            raise HarnessError(
                f"Both {self.tasks[name].path} and {self._namesakes[name]} define {name}.",
                "Rename one, or give --tasks the path of the one that you mean.",
            )
        return Selection(name, self.tasks[name].path, required)


def _entry(document: Document) -> Entry:
    values = document.values
    tags, metadata = values.get("tag") or [], values.get("metadata")
    return Entry(
        name=str(values.get("task", document.path.stem)),
        path=document.path,
        tags=[str(tag) for tag in (tags if isinstance(tags, list) else [tags])],
        output_type=str(values.get("output_type", "")),
        summary=str(metadata.get("summary", "")) if isinstance(metadata, dict) else "",
    )
