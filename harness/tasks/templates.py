"""Templates: from a row of data to text or to a value."""

import re
from collections.abc import Callable
from typing import Any

import regex
from jinja2 import TemplateSyntaxError, Undefined, meta, nodes
from jinja2.exceptions import SecurityError

from harness.errors import did_you_mean, first_line
from harness.hashing import digest
from harness.tasks import limits
from harness.tasks.items import BLANK
from harness.tasks.sandbox import Sandbox, bounded, steps_taken

Row = dict[str, Any]


class FieldError(Exception):
    """A fault in one key of a task file, for one row or for all."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")
        self.key = key


class _NullError(ValueError):
    pass


def as_text(value: Any) -> str:
    """Print a value, refusing those that would put "None" or "<method>" in a prompt."""
    if type(value) is str:
        return value
    if isinstance(value, Undefined):
        return str(value)  # raises
    if value is None or value != value:
        raise _NullError
    if callable(value):
        raise ValueError("it names a method, not a field; write x['name'] instead of x.name")
    return str(bounded(value))


def _regex_replace(text: str, pattern: str, replacement: str, count: int = 0) -> str:
    if re.search(r"\{[\d,]*\d{4}", pattern):
        raise SecurityError("a pattern may repeat at most 999 times")
    return str(regex.sub(pattern, replacement, text, count=count, timeout=1))


_FILTERS: dict[str, Callable[..., Any]] = {
    "regex_replace": _regex_replace,
    "fill": lambda text, answer: text.replace(BLANK, as_text(answer), 1),
    "sentence": lambda text: text[:1].upper() + text[1:],
    "uncapitalize_article": lambda text: re.sub(r"^(The|An?) ", lambda m: m[0].lower(), text),
    "with_article": lambda noun: f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}",
    "digest": lambda value: digest(as_text(value), 12),
}
_SANDBOX = Sandbox(_FILTERS, finalize=as_text)


class Template:
    """One templated key. As in lm-eval, a bare column name means that column."""

    def __init__(self, key: str, source: str | int) -> None:
        self.key, self.source = key, source
        self._is_literal = not isinstance(source, str) or not re.search(r"\{[{%#]", source)
        self.variables: set[str] = set()
        if self._is_literal:
            return
        try:
            tree = _SANDBOX.parse(str(source))
            self.variables = meta.find_undeclared_variables(tree)
            self._globals = _SANDBOX.globals if any(tree.find_all(nodes.Call)) else None
            self._is_expression = _assign_lone_expression(tree)
            self._compiled = _SANDBOX.from_string(_SANDBOX.bound(tree))  # type: ignore[arg-type]
        except (TemplateSyntaxError, SecurityError, SyntaxError, RecursionError) as error:
            raise FieldError(key, f"the template is refused: {first_line(error)}.") from None

    def value(self, row: Row) -> Any:
        """The template's value. A lone `{{ expression }}` keeps its type, and may be None."""
        if self._is_literal:
            return row.get(self.source, self.source)  # type: ignore[arg-type]
        try:
            return self._render(row)
        except Exception as error:
            raise self._explain(error, row) from None

    def text(self, row: Row) -> str:
        """The template's value as text."""
        value = self.value(row)
        if type(value) is str and len(value) <= limits.RENDERED_LENGTH:
            return value
        try:
            return as_text(bounded(value))
        except (ValueError, SecurityError) as error:
            raise self._explain(error, row) from None

    def _render(self, row: Row) -> Any:
        # `shared` skips the copy of the row that `render` makes, which is most of its time.
        variables = self._globals | row if self._globals else row
        context = self._compiled.new_context(variables, shared=True)
        steps_taken.set(0)
        text = ""
        for part in self._compiled.root_render_func(context):
            text += part
            if len(text) > limits.RENDERED_LENGTH:
                bounded(text)
        if not self._is_expression:
            return text
        value = context.vars["value"]
        return str(value) if isinstance(value, Undefined) else value

    def _explain(self, error: Exception, row: Row) -> FieldError:
        names = sorted(self.variables or {str(self.source)})
        if missing := [name for name in names if name not in row and f"'{name}'" in str(error)]:
            hint = did_you_mean(missing[0], row) or f"The columns are: {', '.join(row)}."
            return FieldError(self.key, f"there is no column {missing[0]!r}. {hint}")
        nulls = [name for name in names if name in row and row[name] is None]
        if isinstance(error, _NullError) or (nulls and "None" in str(error)):
            field = f"the field {nulls[0]!r}" if nulls else "a value"
            remedy = "Fill it in, or leave the row out with doc_filter."
            return FieldError(self.key, f"{field} is null or empty. {remedy}")
        verdict = "is refused" if isinstance(error, SecurityError) else "failed"
        return FieldError(self.key, f"the template {verdict}: {first_line(error)}.")


def _assign_lone_expression(tree: nodes.Template) -> bool:
    """Turn `{{ x }}` into `{% set value = x %}`, so that a list or a number stays one."""
    match tree.body:
        case [nodes.Output(nodes=[expression])] if not isinstance(expression, nodes.TemplateData):
            tree.body = [nodes.Assign(nodes.Name("value", "store"), expression)]
            return True
    return False
