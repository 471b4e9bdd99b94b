"""Jinja's sandbox, with limits on the time and memory that a stranger's template can take."""

import re
from collections.abc import Callable, Iterable, Iterator, Sized
from contextvars import ContextVar
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment, safe_range
from jinja2.visitor import NodeTransformer

from harness.tasks import limits

steps_taken: ContextVar[int] = ContextVar("steps_taken", default=0)

_PADDING = {"center", "ljust", "rjust", "zfill", "expandtabs", "indent", "batch", "slice"}
_PADDING |= {"to_bytes", "tojson", "round"}
_MULTIPLYING = {"replace", "join", "regex_replace", "translate", "wordwrap", "indent", "format"}
_HUGE_WIDTH = re.compile(r"%[^a-zA-Z%]*(\d{6}|\*)|\{[^{}]*:[^{}]*(\d{6}|\{)")
_REFUSED = (nodes.Macro, nodes.CallBlock, nodes.Import, nodes.FromImport, nodes.Include)


def _too_long() -> SecurityError:
    return SecurityError(f"the result is over the limit of {limits.RENDERED_LENGTH:,} characters")


def _size(value: object) -> int:
    """About the length that a value would print at."""
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list | tuple):
        if isinstance(value, int):
            return value.bit_length()
        return len(value) if isinstance(value, str | bytes) else 1
    total = 0
    for element in value:
        total += 1 + _size(element)
        if total > limits.RENDERED_LENGTH:
            break
    return total


def bounded(value: Any) -> Any:
    """The value, if it is within the length limit."""
    if _size(value) > limits.RENDERED_LENGTH:
        raise _too_long()
    return value


def _counted(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        steps_taken.set(steps_taken.get() + 1)
        if steps_taken.get() > limits.TEMPLATE_STEPS:
            raise SecurityError(f"loops go past the limit of {limits.TEMPLATE_STEPS:,} steps")
        yield value


def _check_arguments(name: str, arguments: list[Any]) -> None:
    """Refuse, before it is made, a result that one call could blow up."""
    if name in _PADDING and any(isinstance(a, int) and abs(a) > 1_000 for a in arguments):
        raise _too_long()
    if name in _MULTIPLYING:
        sizes = sorted(_size(a) for a in arguments if isinstance(a, Sized))
        if len(sizes) > 1 and sizes[-1] * sizes[-2] > 500 * limits.RENDERED_LENGTH:
            raise _too_long()
    if name == "format" and any(isinstance(a, str) and _HUGE_WIDTH.search(a) for a in arguments):
        raise _too_long()


def _guarded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        listed = [list(_counted(a)) if isinstance(a, Iterator) else a for a in args]
        _check_arguments(name, [*listed, *kwargs.values()])
        return function(*listed, **kwargs)

    return guarded


class _Bound(NodeTransformer):
    """Count every loop's steps, and measure every value that can outgrow its parts."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        if isinstance(node, _REFUSED) or (isinstance(node, nodes.For) and node.recursive):
            raise SecurityError("macros, imports and recursive loops are not supported")
        if isinstance(node, nodes.Getattr) and node.attr.startswith("__"):
            raise SecurityError(f"it reaches for the Python attribute {node.attr}")
        node = super().generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = nodes.Filter(node.iter, "_counted", [], [], None, None)
        stored = getattr(node, "ctx", None) == "store"
        growing = nodes.Concat | nodes.Add | nodes.Call | nodes.Filter | nodes.List | nodes.Tuple
        if isinstance(node, growing | nodes.Dict) and not stored:
            return nodes.Filter(node, "_bounded", [], [], None, None)
        return node


class Sandbox(ImmutableSandboxedEnvironment):
    """An environment whose templates cannot run code, hang or fill memory."""

    intercepted_binops = frozenset({"*", "**", "%"})

    def __init__(
        self, filters: dict[str, Callable[..., Any]], finalize: Callable[[Any], Any]
    ) -> None:
        super().__init__(
            undefined=StrictUndefined,
            keep_trailing_newline=True,
            finalize=finalize,
            optimized=False,
        )
        self.filters.update(filters, _bounded=bounded, _counted=_counted)
        for name in (_PADDING | _MULTIPLYING) & set(self.filters):
            self.filters[name] = _guarded(name, self.filters[name])
        self.globals = {"range": safe_range, "dict": dict, "namespace": self.globals["namespace"]}

    def bound(self, tree: nodes.Template) -> nodes.Node:
        """Rewrite a parsed template so that the limits apply to it."""
        bound: nodes.Node = _Bound().visit(tree)
        return bound.set_lineno(1).set_environment(self)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Call a method, unless its result would be huge."""
        owner = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        _check_arguments(getattr(function, "__name__", ""), [owner, *args, *kwargs.values()])
        return super().call(context, function, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        """Apply `*`, `**` or `%`, unless the result would be huge."""
        if operator == "%":
            _check_arguments("format", [left, right])
        for value, count in ((left, right), (right, left)):
            repeats = operator == "**" or (operator == "*" and isinstance(value, Sized))
            if repeats and isinstance(count, int) and _size(value) * count > limits.RENDERED_LENGTH:
                raise _too_long()
        return bounded(super().call_binop(context, operator, left, right))
