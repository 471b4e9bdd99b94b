"""Load a task file into its Items."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import DataUnavailableError, HarnessError, ProblemsError
from harness.hashing import digest, digest_text
from harness.metrics.definitions import check_metric
from harness.tasks.catalogue import Selection
from harness.tasks.data import read_split
from harness.tasks.items import Item, Sample
from harness.tasks.readers import Record
from harness.tasks.rendering import Draft, Renderer
from harness.tasks.sampling import add_examples, select
from harness.tasks.schema import TaskConfig, parse_config
from harness.tasks.yaml_files import Document, read_document


@dataclass(frozen=True)
class Task:
    """A task, ready to be scored."""

    config: TaskConfig
    sample: Sample
    items: list[Item]
    slice_names: list[str]
    items_hash: str
    examples_hash: str | None

    @property
    def name(self) -> str:
        """The task's name."""
        return self.config.task

    @property
    def conditions(self) -> list[str]:
        """The conditions' names, in the order of each item's texts."""
        return list(self.config.texts)

    @property
    def whole_vocabulary(self) -> bool:
        """Whether every token of the model is a choice."""
        return self.config.doc_to_choice is None

    @property
    def config_hash(self) -> str:
        """A digest of the keys that decide scores."""
        return config_hash(self.config)

    @property
    def data_licences(self) -> dict[str, str]:
        """The licence of each source that is not shipped."""
        files = str(self.config.model_dump(include={"dataset_path", "dataset_kwargs", "join"}))
        return {name: s.licence for name, s in self.config.sources.items() if f"{name}:" in files}


def config_hash(config: TaskConfig) -> str:
    """A digest of a task's keys, except its notes and where its data lies."""
    notes = {"metadata", "tag", "task_alias", "dataset_path", "dataset_kwargs", "sources", "join"}
    return digest(config.model_dump(exclude=notes, exclude_defaults=True))


def load_config(path: Path) -> tuple[TaskConfig, Document]:
    """Read and check a task file, without touching its data."""
    document = read_document(path)
    config = parse_config(document)
    conditions, unlisted = list(config.texts), config.doc_to_choice is None
    problems = [
        f"{document.where('metric_list', index)}: {problem}"
        for index, name in enumerate(config.metrics)
        if (
            problem := check_metric(name, conditions, config.output_type, whole_vocabulary=unlisted)
        )
    ]
    if problems:
        raise ProblemsError(problems)
    return config, document


def load_task(path: Path, sample: Sample = Sample()) -> Task:  # noqa: B008 - it is frozen
    """Read a task's data and render the sampled items."""
    config, document = load_config(path)
    sample = replace(
        sample,
        per_group=sample.per_group if config.group_by else None,
        num_fewshot=config.num_fewshot or 0 if sample.num_fewshot is None else sample.num_fewshot,
    )
    renderer = Renderer(config, document)
    drafts = renderer.drafts(read_split(config, document, sample.split or config.split))
    items = renderer.items(select(drafts, sample))
    renderer.raise_problems()
    if not items:
        remedy = "Check dataset_path and doc_filter."
        raise HarnessError(f"{document.where('dataset_path')}: {config.task} has no rows.", remedy)
    examples_hash = None
    if sample.num_fewshot:
        _add_examples(items, drafts, renderer, sample)
        examples_hash = digest(sorted(digest([item.texts, item.examples]) for item in items))
    if sample.limit and len(items) == len(select(drafts, replace(sample, limit=None))):
        sample = replace(sample, limit=None)
    return Task(config, sample, items, renderer.slice_names, _hash_items(items), examples_hash)


def load_selected(
    selected: Sequence[Selection], sample: Sample
) -> tuple[list[Task], dict[str, str]]:
    """Load tasks. Optional ones whose data cannot be had come back with the reason."""
    tasks, not_run = [], {}
    for selection in selected:
        try:
            tasks.append(load_task(selection.path, replace(sample, per_group=selection.per_group)))
        except DataUnavailableError as error:
            if selection.required:
                raise DataUnavailableError(f"{selection.name}: {error}") from None
            not_run[selection.name] = str(error)
    if not tasks:
        raise ProblemsError([f"{name} cannot run: {reason}" for name, reason in not_run.items()])
    return tasks, not_run


def _add_examples(
    items: list[Item], own_drafts: list[Draft], renderer: Renderer, sample: Sample
) -> None:
    config, document = renderer.config, renderer.document
    fewshot = config.fewshot_config
    split = (fewshot and fewshot.split) or config.fewshot_split
    own_split = sample.split or config.split
    if fewshot and fewshot.samples and not split:
        origin = f"{document.where('fewshot_config')}: samples"
        records = [Record(dict(row), origin, n) for n, row in enumerate(fewshot.samples, 1)]
        drafts = renderer.drafts(records)
    elif (split := split or config.training_split or config.validation_split) in (None, own_split):
        drafts = own_drafts
    else:
        drafts = renderer.drafts(read_split(config, document, split))
    pool = renderer.items(drafts)
    renderer.raise_problems()
    seed = None if fewshot and fewshot.sampler == "first_n" else sample.seed
    same_rows = drafts is own_drafts or config.cluster_by is not None
    add_examples(items, pool, sample.num_fewshot or 0, seed, same_rows=same_rows)


def _hash_items(items: list[Item]) -> str:
    """A digest of what the model is shown and asked, examples aside, whatever the row order."""
    choice_digests: dict[int, str] = {}
    digests: Counter[str] = Counter()
    for item in items:
        if id(item.choices) not in choice_digests:
            choice_digests[id(item.choices)] = digest_text("\0".join(item.choices))
        parts = [*item.texts, choice_digests[id(item.choices)], item.group, item.description]
        parts += [f"{list(target.indices)}{target.inverted}" for target in item.targets]
        parts += [item.continuation or "", *item.segments]
        digests[digest_text("\0".join(parts))] += 1
    return digest_text("".join(sorted(digests.elements())))
