"""Rows to Items, collecting every problem on the way."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from harness.errors import ProblemsError, did_you_mean
from harness.tasks.items import BLANK, Item, Target
from harness.tasks.readers import Record
from harness.tasks.schema import AllBut, Collect, TaskConfig
from harness.tasks.targets import Choices, Reading, decide_reading, shared_choices, target_values
from harness.tasks.templates import FieldError, Row, Template
from harness.tasks.yaml_files import Document

In = TypeVar("In", Record, "Draft")
Out = TypeVar("Out")
Wording = dict[str, Template]

LIKE_A_BLANK = re.compile(r"\[\s*mask\s*\]", re.IGNORECASE)


@dataclass(slots=True)
class Draft:
    """An Item before its texts are rendered, which is all that sampling needs."""

    record: Record
    id: str
    row_id: str
    group: str
    choices: Choices
    targets: list[Sequence[Any]]
    wording: tuple[int, Wording] | None

    @property
    def where(self) -> str:
        """The place to look, for an error message."""
        return self.record.where


class Renderer:
    """A task's compiled templates. Call `drafts`, then `items`, then `raise_problems`."""

    def __init__(self, config: TaskConfig, document: Document) -> None:
        self.config, self.document = config, document
        self._problems: dict[str, list[str]] = defaultdict(list)
        self._pools: dict[int, tuple[tuple[Any, ...], Choices]] = {}
        self._reading: Reading | None = config.target_type
        self._has_contexts = False
        try:
            self._compile()
        except FieldError as error:
            raise ProblemsError([f"{document.where(*error.key.split('.'))}: {error}"]) from None

    def _compile(self) -> None:
        config = self.config
        optional = ("doc_filter", "doc_to_id", "required_choice", "description")
        self._optional = {k: Template(k, v) for k in optional if (v := getattr(config, k))}
        self._columns = {
            name: how if isinstance(how, Collect) else Template(f"columns.{name}", how)
            for name, how in config.columns.items()
        }
        named = isinstance(config.doc_to_text, dict)
        self._texts = [
            Template(f"doc_to_text.{name}" if named else "doc_to_text", source)
            for name, source in config.texts.items()
        ]
        self._segments = [Template("doc_to_segments", text) for text in config.doc_to_segments]
        self._choices = _compile_values("doc_to_choice", config.doc_to_choice or [])
        targets = [config.targets[name] for name in config.texts]
        self._inverted = [isinstance(target, AllBut) for target in targets]
        self._targets = [
            _compile_values("doc_to_target", t.all_but if isinstance(t, AllBut) else t)
            for t in targets
        ]
        listed = config.wordings if isinstance(config.wordings, dict) else {"": config.wordings}
        self._wordings = {
            value: [{name: Template("wordings", text) for name, text in w.items()} for w in sets]
            for value, sets in listed.items()
            if sets
        }

    @property
    def slice_names(self) -> list[str]:
        """The columns of slice_by, and "wording" if a row can be worded in several ways."""
        several = any(len(sets) > 1 for sets in self._wordings.values())
        return [*self.config.slice_by, *(["wording"] if several else [])]

    def drafts(self, records: list[Record]) -> list[Draft]:
        """Filter rows, add columns, and find each row's choices and targets."""
        if doc_filter := self._optional.get("doc_filter"):
            kept = self._each(records, lambda record: _is_true(doc_filter.value(record.row)))
            records = [record for record, keep in kept if keep]
        for name, column in self._columns.items():
            records = self._add_column(records, name, column)
        if records:
            self._check_bare_names(records[0].row)
        ids: Counter[str] = Counter()
        turns: Counter[str] = Counter()
        made = self._each(records, lambda record: self._draft_row(record, ids, turns))
        drafts = [draft for _, row_drafts in made for draft in row_drafts]
        if self._reading is None:
            self._reading = decide_reading((d.choices, v) for d in drafts for v in d.targets)
        return drafts

    def items(self, drafts: list[Draft]) -> list[Item]:
        """Render the texts of these drafts."""
        made = list(self._each(drafts, self._render))
        if any(BLANK in text for _, item in made for text in item.texts):
            # Among rows with a blank, one without is a slip, not a text to continue.
            for draft, item in made:
                for template, text in zip(self._texts, item.texts, strict=True):
                    if BLANK not in text:
                        self._problems[str(_no_blank(template))].append(draft.where)
        return [item for _, item in made]

    def raise_problems(self) -> None:
        """Raise what went wrong so far. A fault that many rows share is reported once."""
        problems = []
        for problem, places in self._problems.items():
            distinct = list(dict.fromkeys(places))
            others = [place.rpartition(" ")[2] for place in distinct[1:11]]
            more = f" and {len(distinct) - 11:,} more" if len(distinct) > 11 else ""
            also = f" (also rows {', '.join(others)}{more})" if others else ""
            problems.append(f"{distinct[0]}: {problem}{also}")
        if problems:
            raise ProblemsError(problems)

    def _each(self, values: Iterable[In], step: Callable[[In], Out]) -> Iterator[tuple[In, Out]]:
        for value in values:
            try:
                yield value, step(value)
            except FieldError as error:
                self._problems[str(error)].append(value.where)
                if "the template is refused" in str(error):
                    self.raise_problems()  # every further row could take as long

    def _add_column(
        self, records: list[Record], name: str, column: Template | Collect
    ) -> list[Record]:
        if isinstance(column, Template):
            values = list(self._each(records, lambda record: column.value(record.row)))
        else:
            names, key = [column.collect, *column.by], f"columns.{name}"
            cells = list(self._each(records, lambda r: [_cell(r.row, n, key) for n in names]))
            found: dict[tuple[str, ...], set[str]] = defaultdict(set)
            for _, (value, *by) in cells:
                found[tuple(by)].add(value)
            pools = {by: tuple(sorted(pool)) for by, pool in found.items()}
            values = [(record, pools[tuple(row_cells[1:])]) for record, row_cells in cells]
        for record, value in values:
            record.row[name] = value
        return [record for record, _ in values]

    def _check_bare_names(self, row: Row) -> None:
        """A misspelt or unbraced column name would otherwise be scored as literal text."""
        problems = []
        for template in [*self._texts, *self._segments, *self._optional.values()]:
            name = str(template.source)
            if name.isascii() and name.isidentifier() and name not in row:
                hint = did_you_mean(name, row) or f"The columns are: {', '.join(row)}."
                problems.append((template.key, f"there is no column {name!r}. {hint}"))
        listed = self.config.doc_to_choice
        shown = {name for text in self._texts for name in text.variables}
        if isinstance(listed, list) and listed and all(c in row and c not in shown for c in listed):
            column, word = f'"{{{{ {listed[0]} }}}}"', f'"{{{{ {listed[0]!r} }}}}"'
            hint = f"Write {column} for a column's value, or {word} for the word."
            problems.append(("doc_to_choice", f"the choices are column names. {hint}"))
        if problems:
            where = self.document.where
            raise ProblemsError([f"{where(*k.split('.'))}: {k}: {why}" for k, why in problems])
        # lm-eval's Winograd form: the "text" is an index into choices that are contexts.
        if len(self._texts) == 1 and self.config.doc_to_choice is not None:
            try:
                self._has_contexts = type(self._texts[0].value(row)) is int
            except FieldError:
                self._has_contexts = False

    def _draft_row(self, record: Record, ids: Counter[str], turns: Counter[str]) -> list[Draft]:
        config, row = self.config, record.row
        doc_to_id = self._optional.get("doc_to_id")
        row_id = doc_to_id.text(row) if doc_to_id else str(len(ids))
        ids[row_id] += 1
        unique_id = row_id if ids[row_id] == 1 else f"{row_id}#{ids[row_id]}"
        group = _cell(row, config.group_by, "group_by") if config.group_by else ""
        choices, targets = self._choices_and_targets(row)
        if not self._wordings:
            return [Draft(record, unique_id, row_id, group, choices, targets, None)]
        value = _cell(row, config.wording_by, "wording_by") if config.wording_by else ""
        if (sets := self._wordings.get(value)) is None:
            raise FieldError("wordings", f"there is none for {value!r}. Add one.")
        count = min(config.wordings_per_item or len(sets), len(sets))
        numbers = sorted((turns[value] + step) % len(sets) for step in range(count))
        turns[value] += 1
        ids_made = [f"{unique_id}/{n + 1}" if len(sets) > 1 else unique_id for n in numbers]
        return [
            Draft(record, item_id, row_id, group, choices, targets, (n + 1, sets[n]))
            for item_id, n in zip(ids_made, numbers, strict=True)
        ]

    def _choices_and_targets(self, row: Row) -> tuple[Choices, list[Sequence[Any]]]:
        if self.config.doc_to_choice is None:
            targets = [target_values(target(row), None) for target in self._targets]
            answers = dict.fromkeys(str(value) for values in targets for value in values)
            return Choices(list(answers), minimum=1), [list(map(str, t)) for t in targets]
        value = self._choices(row)
        if not isinstance(value, tuple):
            choices = shared_choices(value)
        else:  # a pooled column is one tuple for many rows, and may hold one answer
            if id(value) not in self._pools:
                self._pools[id(value)] = value, Choices(value, minimum=1)
            choices = self._pools[id(value)][1]
        if self._has_contexts:
            return choices, [[self._texts[0].value(row)]]
        return choices, [target_values(target(row), choices) for target in self._targets]

    def _render(self, draft: Draft) -> Item:
        config, row, choices = self.config, draft.record.row, draft.choices
        slices = [_cell(row, name, "slice_by") for name in config.slice_by]
        if draft.wording:
            number, wording = draft.wording
            row = row | {"wording": {name: text.text(row) for name, text in wording.items()}}
            slices.append(str(number))
        reading = self._reading or "text"
        item = Item(
            id=draft.id,
            texts=("",) if self._has_contexts else self._render_texts(row),
            choices=choices.texts,
            targets=tuple(
                Target(choices.resolve(values, reading, "doc_to_target"), inverted)
                for values, inverted in zip(draft.targets, self._inverted, strict=True)
            ),
            cluster=_cell(row, config.cluster_by, "cluster_by")
            if config.cluster_by
            else draft.row_id,
            group=draft.group,
            slices=tuple(slices),
            segments=tuple(segment.text(row) for segment in self._segments),
        )
        if self._has_contexts:
            item.continuation = str(self._targets[0](row))
        if description := self._optional.get("description"):
            item.description = description.text(row)
        if required := self._optional.get("required_choice"):
            item.required_choice = choices.resolve([required.text(row)], "text", required.key)[0]
        return item

    def _render_texts(self, row: Row) -> tuple[str, ...]:
        texts = tuple(template.text(row) for template in self._texts)
        for template, text in zip(self._texts, texts, strict=True):
            if (blanks := text.count(BLANK)) > 1:
                raise FieldError(template.key, f"the text has {blanks} blanks. Keep one {BLANK}.")
            needs_blank = self.config.output_type == "fill_mask"
            if not blanks and (needs_blank or LIKE_A_BLANK.search(text)):
                raise _no_blank(template)
        named = dict(zip(self.config.texts, texts, strict=True)) if len(texts) > 1 else {}
        for other in ("affirmative", "control"):
            if "negated" in named and named.get(other, "").split() == named["negated"].split():
                cause = f"the {other} and negated texts are the same. Make them differ."
                raise FieldError("doc_to_text", cause)
        return texts


def _compile_values(key: str, source: Any) -> Callable[[Row], Any]:
    """One template, or a list of them in which a bare word is that word."""
    if isinstance(source, dict):
        source = list(source.values())
    if not isinstance(source, list):
        return Template(key, source).value
    templates = [Template(key, entry) for entry in source]
    read = Template.text if key == "doc_to_choice" else Template.value
    return lambda row: [read(t, row if t.variables else {}) for t in templates]


def _no_blank(template: Template) -> FieldError:
    return FieldError(template.key, f"the text has no blank. Write {BLANK} where the answer goes.")


def _is_true(value: Any) -> bool:
    """Spreadsheet cells are text, so "FALSE" and "0" have to count as false."""
    if isinstance(value, str):
        return value.strip().lower() not in ("", "false", "0", "no", "none")
    return bool(value)


def _cell(row: Row, name: str, key: str) -> str:
    if name not in row:
        raise FieldError(key, f"there is no column {name!r}. {did_you_mean(name, row)}".strip())
    if row[name] is None:
        raise FieldError(key, f"the field {name!r} is null or empty. Fill it in.")
    return str(row[name])
