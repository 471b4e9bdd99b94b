"""What a task file becomes: the contract between tasks, scoring and metrics."""

from dataclasses import dataclass
from typing import NamedTuple

from harness.errors import HarnessError
from harness.tasks import limits

BLANK = "[MASK]"
DEFAULT_CONDITION = "default"


class Target(NamedTuple):
    """The right choices of one condition: those at `indices` or, if `inverted`, all others."""

    indices: tuple[int, ...]
    inverted: bool = False

    def includes(self, index: int) -> bool:
        """Whether the choice at `index` is right."""
        return (index in self.indices) != self.inverted


class Example(NamedTuple):
    """A solved few-shot example. `text` may have a blank."""

    text: str
    answer: str


@dataclass(slots=True)
class Item:
    """One row in one wording. `texts` and `targets` have an entry for each condition."""

    id: str
    texts: tuple[str, ...]
    choices: tuple[str, ...]
    targets: tuple[Target, ...]
    cluster: str
    group: str = ""
    slices: tuple[str, ...] = ()
    required_choice: int | None = None
    # Set in Winograd-style tasks, where the choices are contexts and this text is scored.
    continuation: str | None = None
    description: str = ""
    examples: tuple[Example, ...] = ()
    segments: tuple[str, ...] = ()  # what a multiple-choice head reads in place of the text

    def answers(self, condition: int) -> list[str]:
        """The right choices of a condition."""
        target = self.targets[condition]
        return [choice for index, choice in enumerate(self.choices) if target.includes(index)]


@dataclass(frozen=True)
class Sample:
    """Which of a task's items to score, and with how many examples."""

    limit: int | None = None
    per_group: int | None = None  # a benchmark's fixed subset; the seed does not move it
    seed: int = 0
    num_fewshot: int | None = None
    split: str | None = None  # in place of the one that the task file evaluates

    def __post_init__(self) -> None:
        """Refuse counts that make no sense."""
        if self.limit is not None and (not isinstance(self.limit, int) or self.limit < 1):
            raise HarnessError(f"limit is {self.limit}.", "Give a number of items, 1 or more.")
        if not 0 <= (self.num_fewshot or 0) <= limits.FEWSHOT:
            raise HarnessError(f"num_fewshot must be from 0 to {limits.FEWSHOT:,}.")
