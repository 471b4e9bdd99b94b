"""The result file: one model on one task. Every later version must still read it whole."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from harness.hashing import digest


class Stored(BaseModel):
    """Part of a stored format."""

    model_config = ConfigDict(extra="allow", frozen=True, use_attribute_docstrings=True)


class Estimate(Stored):
    """A mean and its 95% interval. With nothing to average, all three are null."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    stderr: float | None = None
    n: int = 0
    """How many items it averages."""
    undefined: int = Field(default=0, exclude_if=lambda count: not count)
    """Scored items on which the metric is not defined."""
    groups_left_out: list[str] = Field(default=[], exclude_if=lambda groups: not groups)
    """Groups that have no outcome, and so are not in the mean."""


class ModelInfo(Stored):
    """What was scored."""

    name: str
    kind: str
    family: str
    parameters: int
    revision: str | None
    """The Hub's commit."""
    weights_hash: str | None
    """For a folder, or a model in memory."""
    tokenizer_hash: str
    dtype: str
    bos: bool
    """Whether a special token opens each text."""
    max_length: int | None = None
    """Set only if --model_args gave it."""


class Settings(Stored):
    """Which items were scored, and how they were put to the model."""

    limit: int | None = None
    per_group: int | None = None
    seed: int = 0
    num_fewshot: int = 0
    apply_chat_template: bool = False
    system_instruction: str | None = None


class ItemCounts(Stored):
    """How much of the task the model could score."""

    total: int
    scored: int
    skipped: dict[str, int]
    dropped_choices: int
    """Choices of scored items that fill_mask left out, since they are not one token."""
    hash: str
    """Of the items' texts, choices and targets, whatever their order."""
    scored_hash: str
    """Of the ids of the scored items."""
    examples_hash: str | None = None
    """Of the few-shot examples."""


class RunInfo(Stored):
    """When and where it ran."""

    date: str
    seconds: float
    queries_computed: int
    queries_cached: int
    device: str
    hardware: str
    processes: int
    versions: dict[str, str]


class Result(Stored):
    """One model's result on one task."""

    schema_version: Literal[1] = 1
    task: str
    task_version: int | float | str
    task_hash: str
    oracle: bool = False
    """Whether the items hold information that gives the answer away."""
    data_licences: dict[str, str] = {}
    """The licence of each source that the task reads and that is not shipped."""
    group_by: str | None = None
    model: ModelInfo
    settings: Settings
    items: ItemCounts
    metrics: dict[str, Estimate]
    metrics_not_computed: list[str] = []
    slices: dict[str, dict[str, dict[str, Estimate]]]
    wording_spread: dict[str, float] = {}
    """Each metric's highest value less its lowest, over the wordings."""
    run: RunInfo

    @property
    def entrant(self) -> str:
        """Equal for results that belong in one row of a leaderboard."""
        model, settings = self.model, self.settings
        weights = [model.name, model.revision, model.weights_hash, model.tokenizer_hash]
        prompting = [
            settings.num_fewshot,
            settings.apply_chat_template,
            settings.system_instruction,
        ]
        seed = settings.seed if settings.num_fewshot else None
        return digest([*weights, model.dtype, model.bos, model.max_length, *prompting, seed], 8)

    @property
    def notes(self) -> list[str]:
        """How the run differs from a plain one."""
        settings = self.settings
        notes: dict[str, Any] = {
            self.model.dtype: self.model.dtype != "float32",
            f"{settings.num_fewshot}-shot": settings.num_fewshot,
            "chat": settings.apply_chat_template,
            "instruction": settings.system_instruction,
        }
        return [note for note, applies in notes.items() if applies]

    @property
    def label(self) -> str:
        """The task, and which part of it."""
        part = {"per group": self.settings.per_group, "sampled": self.settings.limit}
        marks = [f"{count} {name}" for name, count in part.items() if count]
        marks += ["oracle"] * self.oracle
        return f"{self.task} ({', '.join(marks)})" if marks else self.task
