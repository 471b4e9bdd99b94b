"""Choices and targets: from what templates give to indices."""

import ast
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal

from harness.errors import did_you_mean
from harness.tasks import limits
from harness.tasks.templates import FieldError

Reading = Literal["text", "index"]
_INDEX = re.compile(r"[0-9]{1,9}")


class Choices:
    """An item's choices. Rows that share a pooled column share one of these."""

    def __init__(self, value: Any, minimum: int) -> None:
        values = _as_list(value)
        if values is None:
            raise FieldError(
                "doc_to_choice",
                f"{str(value)[:60]!r} is not a list. Write one, such as "
                '["{{ first }}", "{{ second }}"], or split a cell: "{{ cell.split(\';\') }}".',
            )
        if not minimum <= len(values) <= limits.CHOICES:
            raise FieldError(
                "doc_to_choice",
                f"there are {len(values):,} choices; it takes {minimum} to {limits.CHOICES:,}.",
            )
        self.texts = tuple(_choice_text(choice) for choice in values)
        self._indices: dict[str, list[int]] = {}
        for index, text in enumerate(self.texts):
            self._indices.setdefault(text.strip(), []).append(index)

    def find(self, value: Any, reading: Reading) -> list[int]:
        """The indices that a target stands for; none if it does not fit."""
        text = str(value).strip()
        if reading == "text":
            return self._indices.get(text, [])
        if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
            text = str(int(value))
        return [int(text)] if _INDEX.fullmatch(text) and int(text) < len(self.texts) else []

    def resolve(self, values: Sequence[Any], reading: Reading, key: str) -> tuple[int, ...]:
        """The indices of targets, all of which must fit."""
        indices: set[int] = set()
        for value in values:
            if not (found := self.find(value, reading)):
                raise FieldError(key, self._misfit(value, reading))
            indices.update(found)
        return tuple(sorted(indices))

    def _misfit(self, value: Any, reading: Reading) -> str:
        if reading == "index":
            return (
                f"{value!r} is not an index from 0 to {len(self.texts) - 1}. Targets count from 0; "
                "if they are text, add target_type: text."
            )
        hint = did_you_mean(str(value), self.texts) or "Add it to them, or correct the target."
        return f"{value!r} is not one of the choices {list(self.texts[:8])}. {hint}"


def shared_choices(value: Any) -> Choices:
    """A row's own choices. Rows that list the same texts get one object, and are encoded once."""
    if isinstance(value, list) and set(map(type, value)) == {str}:
        return _recent_choices(tuple(value))
    return Choices(value, minimum=2)


@lru_cache(maxsize=256)
def _recent_choices(texts: tuple[str, ...]) -> Choices:
    return Choices(texts, minimum=2)


def target_values(value: Any, choices: Choices | None) -> Sequence[Any]:
    """One target or several, as a list."""
    is_a_choice = isinstance(value, str) and choices is not None and choices.find(value, "text")
    values = [value] if is_a_choice or (listed := _as_list(value)) is None else listed
    if not values or None in values:
        raise FieldError("doc_to_target", "the target is null or empty. Fill it in.")
    return values


def decide_reading(targets: Iterable[tuple[Choices, Sequence[Any]]]) -> Reading:
    """Text or index, once for the whole task."""
    total = as_text = as_index = numbers = 0
    for choices, values in targets:
        for value in values:
            total += 1
            as_text += bool(choices.find(value, "text"))
            as_index += bool(choices.find(value, "index"))
            numbers += not isinstance(value, str)
    if numbers == total:
        return "text" if as_text > as_index else "index"
    # Digits written as text are indices only where they mostly are not choices.
    return "index" if as_index > as_text and as_text * 2 <= total else "text"


def _as_list(value: Any) -> Sequence[Any] | None:
    if isinstance(value, str) and value.lstrip().startswith(("[", "(")):
        try:
            value = ast.literal_eval(value.strip()[: limits.RENDERED_LENGTH])
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return None
    if isinstance(value, list | tuple):
        return value
    is_lazy = isinstance(value, Iterable) and not isinstance(value, str | dict)
    return list(value) if is_lazy else None


def _choice_text(value: Any) -> str:
    if not isinstance(value, str | int | float) or value != value or not str(value).strip():
        raise FieldError("doc_to_choice", f"the choice {value!r} is null, empty or not text.")
    if len(str(value)) > limits.RENDERED_LENGTH:
        raise FieldError(
            "doc_to_choice", f"a choice is over the limit of {limits.RENDERED_LENGTH:,} characters."
        )
    return str(value)
