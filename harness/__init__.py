"""Does a language model understand "not"? `harness.evaluate(tasks, model)` measures it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from harness.errors import HarnessError

if TYPE_CHECKING:
    from harness.evaluation import Evaluation, evaluate
    from harness.reporting.result import Estimate, Result

__version__ = "0.1.0"
__all__ = ["Estimate", "Evaluation", "HarnessError", "Result", "evaluate"]


def __getattr__(name: str) -> Any:
    """Import torch only when it is needed."""
    if name not in __all__:
        raise AttributeError(f"module 'harness' has no attribute {name!r}")
    module = "reporting.result" if name in ("Estimate", "Result") else "evaluation"
    return getattr(import_module(f"harness.{module}"), name)
