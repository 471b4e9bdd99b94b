"""The shipped benchmarks."""

from dataclasses import dataclass
from typing import NamedTuple

from harness.locations import SHIPPED
from harness.tasks.yaml_files import read_document


class Member(NamedTuple):
    """A task in a benchmark."""

    version: int
    items: str | None = None  # the hash of its items, where they are pinned
    score: str | None = None  # the metric that counts toward the benchmark's score


@dataclass(frozen=True)
class Benchmark:
    """A named, versioned list of tasks, and how the list is scored."""

    name: str
    version: int
    summary: str
    tasks: dict[str, Member]
    per_group: int | None = None

    @property
    def scores(self) -> dict[str, str]:
        """The score is the mean of these tasks' metrics."""
        return {task: member.score for task, member in self.tasks.items() if member.score}


def load_benchmarks() -> dict[str, Benchmark]:
    """Read benchmarks.yaml."""
    return {
        name: Benchmark(
            name, **keys | {"tasks": {t: Member(**m) for t, m in keys["tasks"].items()}}
        )
        for name, keys in read_document(SHIPPED / "benchmarks.yaml").values.items()
    }
