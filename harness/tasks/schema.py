"""The keys of a task file."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    ValidationError,
)
from pydantic_core import ErrorDetails

from harness.errors import ProblemsError, did_you_mean
from harness.tasks import limits
from harness.tasks.items import DEFAULT_CONDITION
from harness.tasks.yaml_files import Document

Name = Annotated[str, Field(pattern=r"^[\w][\w.+ ()'-]*$", max_length=150)]
Scalar = StrictStr | StrictInt
Names = Annotated[
    list[str],
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value,
        json_schema_input_type=str | list[str],
    ),
]
Wordings = Annotated[
    list[dict[str, str]],
    BeforeValidator(
        lambda value: [value] if isinstance(value, dict) else value,
        json_schema_input_type=dict[str, str] | list[dict[str, str]],
    ),
    Field(min_length=1),
]

_UNSUPPORTED = {
    "generation_kwargs": "generation is not supported",
    "filter_list": "filters belong to generation, which is not supported",
    "gen_prefix": "it is not supported; put the prefix in doc_to_text",
    "use_prompt": "PromptSource prompts are not supported; write doc_to_text",
    "process_docs": "a task file never runs code; use columns and doc_filter",
    "process_results": "a task file never runs code; use metric_list",
    "custom_dataset": "a task file never runs code; use dataset_path",
    "class": "a task file never runs code",
}


class Strict(BaseModel):
    """A mapping in which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class Source(Strict):
    """Data that is not shipped: read from HARNESS_DATA, or downloaded once and checked."""

    url: Annotated[str, Field(pattern=r"^https?://")] | None = None
    """A file, .tar.gz or .zip. `{file}` is the path in dataset_path, and `{name}` its last part."""
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | dict[str, str] = {}
    """The download's checksum, or one for each file."""
    licence: str
    """Shown before the download."""


class Collect(Strict):
    """A column holding the distinct values of `collect` among rows that agree on `by`."""

    collect: str
    by: Names = []


class Join(Strict):
    """A second table, whose columns are added to the row that has the same `on`."""

    data_files: Names | dict[str, Names]
    """As dataset_path, or that for each split."""
    on: str


class AllBut(Strict):
    """Every choice except these."""

    all_but: Scalar | list[Scalar]


Target = Scalar | list[Scalar] | AllBut


class MetricEntry(Strict):
    """A metric to report. The other keys are lm-eval's and change nothing."""

    metric: str
    aggregation: str | None = None
    higher_is_better: bool | None = None
    weight_by_size: bool | None = None
    average: str | None = None


class FewshotConfig(Strict):
    """How few-shot examples are chosen."""

    sampler: Literal["default", "first_n"] = "default"
    split: str | None = None
    samples: list[dict[str, Any]] | None = None


class Metadata(BaseModel):
    """Free-form notes. `version`, `summary` and `oracle` are shown and recorded."""

    model_config = ConfigDict(extra="allow", frozen=True)

    version: StrictInt | float | str = 0
    summary: str = ""
    oracle: StrictBool = False


class TaskConfig(Strict):
    """A negation-harness task file."""

    task: Name
    """The task's name."""
    tag: Names = []
    """Names that select this task together with others."""
    dataset_path: Annotated[Names, Field(min_length=1)]
    """A file relative to this one, SOURCE:FILE, a list of those, or a Hub dataset."""
    dataset_name: Scalar | None = None
    """A Hub dataset's configuration."""
    dataset_kwargs: dict[str, Any] | None = None
    """data_files, data_dir, revision, field, delimiter or column_names."""
    sources: dict[Annotated[str, Field(pattern=r"^\w[\w-]+$")], Source] = {}
    """Named sources for dataset_path."""
    lines_per_row: Annotated[int, Field(ge=1)] = 1
    """For .txt data: how many lines make the `lines` of one row."""
    join: Join | None = None
    """A second table to take columns from."""
    test_split: str | None = None
    validation_split: str | None = None
    training_split: str | None = None
    doc_filter: str | None = None
    """Keep the rows for which this template is true."""
    columns: dict[str, str | Collect] = {}
    """Columns to add, in order."""
    doc_to_id: str | None = None
    """A row's id. The default is its number, from 0."""
    output_type: Literal["multiple_choice", "fill_mask"]
    """multiple_choice scores choices of any length; fill_mask, one-token choices."""
    wordings: Wordings | dict[str, Wordings] | None = None
    """Sets of named templates, read as `wording.NAME`. Each set makes an item of a row."""
    wording_by: str | None = None
    """The column whose value picks from `wordings`."""
    wordings_per_item: Annotated[int, Field(ge=1)] | None = None
    """How many wordings each row gets, in turn. The default is all."""
    description: str = ""
    """Text put before the prompt."""
    doc_to_text: Scalar | Annotated[dict[Name, str], Field(min_length=1)]
    """The text, with at most one [MASK]: one template, or one per condition."""
    doc_to_segments: Names = []
    """What a multiple-choice head reads before each choice. The default is the text."""
    doc_to_choice: StrictStr | list[Scalar] | dict[str, Scalar] | None = None
    """The choices. Without it, fill_mask compares the whole vocabulary."""
    doc_to_target: Target | dict[str, Target]
    """The right choices, as text or index: one value, or one per condition."""
    target_type: Literal["text", "index"] | None = None
    """How targets are read, where both readings fit."""
    required_choice: str | None = None
    """fill_mask skips the item unless this choice is one token."""
    target_delimiter: str = " "
    """Put between a text without [MASK] and the choice."""
    num_fewshot: Annotated[int, Field(ge=0, le=limits.FEWSHOT)] | None = None
    fewshot_split: str | None = None
    fewshot_delimiter: str = "\n\n"
    fewshot_config: FewshotConfig | None = None
    group_by: str | None = None
    """Average within each value of this column, then over the values."""
    cluster_by: str | None = None
    """Rows with one value of this column count as one observation in intervals."""
    slice_by: Names = []
    """Also report each value of these columns."""
    metric_list: list[MetricEntry] | None = None
    """The default is acc and acc_norm."""
    metadata: Metadata = Metadata()
    task_alias: str | None = None
    should_decontaminate: StrictBool = False
    doc_to_decontamination_query: str | None = None
    repeats: Literal[1] = 1

    @property
    def texts(self) -> dict[str, str | int]:
        """Each condition's template."""
        if isinstance(self.doc_to_text, dict):
            return dict(self.doc_to_text)
        return {DEFAULT_CONDITION: self.doc_to_text}

    @property
    def targets(self) -> dict[str, Target]:
        """Each condition's target."""
        if isinstance(self.doc_to_target, dict):
            return self.doc_to_target
        return dict.fromkeys(self.texts, self.doc_to_target)

    @property
    def metrics(self) -> list[str]:
        """The names in metric_list."""
        default = ["acc"] if self.doc_to_choice is None else ["acc", "acc_norm"]
        return [entry.metric for entry in self.metric_list or []] or default

    @property
    def split(self) -> str | None:
        """The split that is evaluated."""
        return self.test_split or self.validation_split


_NESTED: list[type[Strict]] = [Source, Join, Collect, AllBut, MetricEntry, FewshotConfig]


def parse_config(document: Document) -> TaskConfig:
    """Check a task file's keys, reporting every fault with its line."""
    if document.tags:
        raise ProblemsError(
            [
                f"{document.where(*key)}: {key[0]}: the tag {tag} is not supported, since a task "
                "file never runs code. Use a template, `columns` or `doc_filter`."
                for key, tag in document.tags
            ]
        )
    try:
        config = TaskConfig.model_validate(document.values)
    except ValidationError as error:
        raise ProblemsError(explain_errors(error, document, TaskConfig, _NESTED)) from None
    if conflicts := list(_conflicts(config)):
        raise ProblemsError([f"{document.where(key)}: {key}: {why}" for key, why in conflicts])
    return config


def explain_errors(
    error: ValidationError, document: Document, root: type[Strict], nested: list[type[Strict]]
) -> list[str]:
    """One message per faulty key, however many alternatives pydantic tried for it."""
    deepest: dict[object, tuple[tuple[str | int, ...], ErrorDetails]] = {}
    for detail in error.errors():
        key: tuple[str | int, ...] = ()
        for part in detail["loc"]:
            if (*key, part) in document.origins:
                key = (*key, part)
        top = detail["loc"][0] if detail["loc"] else ""
        if top not in deepest or len(key) > len(deepest[top][0]):
            deepest[top] = key, detail
    return [
        f"{document.where(*key)}: {_explain(key, detail, nested if len(key) > 1 else [root])}"
        for key, detail in deepest.values()
    ]


def _explain(key: tuple[str | int, ...], detail: ErrorDetails, models: list[type[Strict]]) -> str:
    name, value = str(detail["loc"][-1]), detail["input"]
    if detail["type"] == "missing":
        return f"the key {name!r} is missing. Add it."
    if detail["type"] == "extra_forbidden":
        if name in _UNSUPPORTED:
            return f"{name}: {_UNSUPPORTED[name]}."
        known = [field for model in models for field in model.model_fields]
        return f"unknown key {name!r}. {did_you_mean(name, [*known, 'include']) or 'Remove it.'}"
    path = ".".join(map(str, key)) or name
    if key == ("output_type",):
        return f"output_type {value!r} is not supported. Use multiple_choice or fill_mask."
    if isinstance(value, bool | float) or value is None:
        return f"{path}: YAML reads this as {value!r}. If it is text, put it in quotes."
    return f"{path}: {detail['msg']}, not {str(value)[:60]!r}."


def _conflicts(config: TaskConfig) -> Iterator[tuple[str, str]]:
    if set(config.targets) != set(config.texts):
        yield "doc_to_target", f"give one target, or one for each of: {', '.join(config.texts)}."
    if config.doc_to_choice is None and config.output_type == "multiple_choice":
        yield "doc_to_choice", "multiple_choice needs this key. Add it."
    if config.doc_to_segments and len(config.texts) > 1:
        yield "doc_to_segments", "it cannot differ by condition. Remove it, or keep one text."
    if config.wordings and "wording" in config.slice_by:
        yield "slice_by", "results are sliced by wording already. Remove it."
    by_value = isinstance(config.wordings, dict)
    if by_value != (config.wording_by is not None):
        yield "wordings", "wording_by and a mapping from its values to wordings go together."
    allowed = {"data_files", "data_dir", "revision", "field", "delimiter", "column_names"}
    for name in set(config.dataset_kwargs or {}) - allowed - {"trust_remote_code"}:
        yield "dataset_kwargs", f"{name!r} is not supported. Use {', '.join(sorted(allowed))}."
