"""One evaluation from start to end, and the Python API."""

import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from harness.errors import HarnessError
from harness.files import check_writable
from harness.memory import rare_collections, reused_pages
from harness.recording import record_task
from harness.reporting.leaderboard import rewrite_leaderboard
from harness.reporting.outcomes import Outcomes
from harness.reporting.result import Estimate, Result
from harness.scoring.checkpoint import Checkpoint, open_checkpoint, wrap_model
from harness.scoring.options import model_location, parse_model_args
from harness.scoring.planning import plan_task
from harness.scoring.prompts import Prompter
from harness.scoring.scorer import open_scorer
from harness.scoring.workers import Workers
from harness.tasks.catalogue import Catalogue
from harness.tasks.items import Sample
from harness.tasks.task import Task, load_selected

if TYPE_CHECKING:
    import pandas as pd

PathLike = str | os.PathLike[str]
_BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"


@dataclass(frozen=True)
class RunOptions:
    """How tasks are put to a model, and where the results go."""

    apply_chat_template: bool = False
    system_instruction: str | None = None
    batch_size: int | None = None
    cache: bool = True
    output_path: Path | None = None
    log_samples: bool = False
    progress: bool = True


@dataclass
class Evaluation:
    """One model's results. Index it by a task's name."""

    results: list[Result] = field(default_factory=list)
    outcomes: list[Outcomes] = field(default_factory=list, repr=False)
    not_run: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, task: str) -> Result:
        """A task's result."""
        return {result.task: result for result in self.results}[task]

    def __iter__(self) -> Iterator[Result]:
        """The results, in the order that they ran."""
        return iter(self.results)

    def __len__(self) -> int:
        """How many tasks ran."""
        return len(self.results)

    def to_dataframe(self, *, slices: bool = False) -> "pd.DataFrame":
        """A row for each task and metric and, with `slices`, for each slice too."""
        import pandas as pd

        rows = []
        for result in self.results:
            parts: list[tuple[dict[str, Any], dict[str, Estimate]]]
            parts = [({"slice": None, "slice_value": None} if slices else {}, result.metrics)]
            for name, values in result.slices.items() if slices else ():
                parts += [({"slice": name, "slice_value": v}, m) for v, m in values.items()]
            rows += [
                {"model": result.model.name, "task": result.task, **part, "metric": key}
                | found.model_dump(include={"value", "low", "high", "stderr", "n"})
                for part, metrics in parts
                for key, found in metrics.items()
            ]
        return pd.DataFrame(rows)


def run_model(
    tasks: Sequence[Task], checkpoint: Checkpoint, workers: Workers, options: RunOptions
) -> Iterator[tuple[Result, Outcomes]]:
    """Score tasks on one model. Each result is stored before it is yielded."""
    vocabulary, plans = checkpoint.vocabulary, []
    seen: set[int] = set()
    chat = vocabulary.chat if options.apply_chat_template else None
    for task in tasks:
        prompter = Prompter.for_task(task.config, options.system_instruction, chat)
        plans.append(plan_task(task, vocabulary, prompter, seen))
    del seen
    with (
        reused_pages(),
        open_scorer(checkpoint, workers, options.batch_size, cache=options.cache) as scorer,
        tqdm(
            total=sum(part.work for plan in plans for part in plan.parts),
            bar_format=_BAR,
            smoothing=0.02,
            mininterval=0.2 if sys.stderr.isatty() else 10,
            disable=not options.progress,
            leave=False,
        ) as progress,
    ):
        scorer.expect(query for plan in plans for part in plan.parts for query in part.queries())
        while plans:
            plan = plans.pop(0)
            progress.set_description_str(f"{len(tasks) - len(plans)}/{len(tasks)} {plan.task.name}")
            yield record_task(
                plan, scorer, progress, options.output_path, log_samples=options.log_samples
            )


@rare_collections()
def evaluate(
    tasks: PathLike | Sequence[PathLike],
    model: Any,
    tokenizer: Any = None,
    *,
    model_args: str | dict[str, Any] | None = None,
    limit: int | None = None,
    seed: int = 0,
    num_fewshot: int | None = None,
    apply_chat_template: bool = False,
    system_instruction: str | None = None,
    include_path: PathLike | Sequence[PathLike] = (),
    output_path: PathLike | None = None,
    log_samples: bool = False,
    batch_size: int | None = None,
    device: str | None = None,
    cache: bool = True,
    progress: bool = True,
) -> Evaluation:
    """Score a model on tasks. The arguments are those of `harness eval`.

    `model` is a name, or a loaded model with its `tokenizer`. A loaded model is left as it was
    found, and is never cached. Files are written only if there is an `output_path`.
    """
    if isinstance(model, tuple):
        model, tokenizer = model
    is_name = isinstance(model, str | os.PathLike)
    folder = Path(output_path) if output_path else None
    if log_samples and not folder:
        raise HarnessError("log_samples needs a folder.", "Pass output_path.")
    if is_name and tokenizer is not None:
        raise HarnessError("tokenizer= goes with a loaded model.", "Use model_args='tokenizer=ID'.")
    options = parse_model_args(model_args)
    if folder:
        check_writable(folder)
    selected = Catalogue([Path(p) for p in _listed(include_path)]).select(_listed(tasks))
    loaded, not_run = load_selected(selected, Sample(limit, None, seed, num_fewshot))
    for name, reason in not_run.items():
        warnings.warn(f"{name} was not run: {reason}", stacklevel=2)
    if is_name:
        checkpoint = open_checkpoint(model_location(os.fspath(model), options), options, device)
    else:
        checkpoint = wrap_model(model, tokenizer, options)
    run_options = RunOptions(
        apply_chat_template=apply_chat_template,
        system_instruction=system_instruction,
        batch_size=batch_size,
        cache=cache and is_name,
        output_path=folder,
        log_samples=log_samples,
        progress=progress,
    )
    evaluation = Evaluation(not_run=not_run)
    try:
        for result, outcomes in run_model(loaded, checkpoint, Workers(), run_options):
            evaluation.results.append(result)
            evaluation.outcomes.append(outcomes)
    finally:
        if folder and evaluation.results:
            rewrite_leaderboard(folder, warnings.warn)
    return evaluation


def _listed(values: PathLike | Sequence[PathLike]) -> list[str]:
    return [os.fspath(v) for v in ([values] if isinstance(values, str | os.PathLike) else values)]
