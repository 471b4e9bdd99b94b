"""`harness cage`."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from harness.cage import questions
from harness.cage.classifier import predict
from harness.cage.experiment import Experiment
from harness.cage.explainer import Explainer
from harness.cage.questions import Corpus, Question
from harness.cage.recipe import ExplainerTraining, Training, find_recipe, load_recipe
from harness.cage.stages import start_accelerator
from harness.cage.steps import WRITTEN_TOGETHER, Steps, load_explained
from harness.cage.task_folder import TASK_FILE
from harness.cli.messages import say
from harness.errors import DataUnavailableError, HarnessError
from harness.reporting.summaries import results_table

Settings = TypeVar("Settings", bound=Training)


def train_explainer(arguments: Namespace) -> None:
    """Fine-tune an explainer."""
    settings = _settings(ExplainerTraining, arguments)
    human = _human(arguments, _plain(arguments))
    folder = arguments.output_path or Path("runs", f"explainer-{arguments.mode}")
    steps = Steps(start_accelerator(arguments.precision), arguments.seed)
    chosen = steps.train_explainer(human, arguments.mode, settings, folder)["chosen"]
    if steps.accelerator.is_main_process:
        say(
            f"Kept step {chosen['step']} in {folder}. On held-out training rows: {_quality(chosen)}"
        )


def explain(arguments: Namespace) -> None:
    """Write explanations for a task, or print one for a typed question."""
    if arguments.question is not None or arguments.choices:
        _explain_one(arguments)
        return
    plain, human = _plain(arguments), None
    if questions.human_task(_task(arguments), arguments.include_path):
        with suppress(DataUnavailableError):  # they serve only to measure BLEU and perplexity
            human = _human(arguments, plain)
    mode = "rationalization" if arguments.classifier else "reasoning"
    folder = arguments.output_path or Path("runs", f"explanations-{plain.name}-{mode}")
    steps, size = Steps(start_accelerator("auto")), arguments.batch_size or WRITTEN_TOGETHER
    _, record = steps.explain(plain, arguments.model, arguments.classifier, folder, human, size)
    say(f"Wrote the task {folder / TASK_FILE}" + (f". {_quality(record)}" if record else ""))


def train_classifier(arguments: Namespace) -> None:
    """Fine-tune a classifier, and score it."""
    settings, source = _settings(Training, arguments), arguments.explanations
    trained = tested = _plain(arguments)
    if source in ("human", "human-train"):
        trained = _human(arguments, tested)
    elif source != "none":
        trained = load_explained(Path(source), tested)
    folder = arguments.output_path or Path("runs", f"classifier-{Path(source).resolve().name}")
    steps = Steps(start_accelerator(arguments.precision), arguments.seed)
    steps.train_classifier(trained.train, settings, folder)
    if steps.accelerator.is_main_process:
        tested = tested if source == "human-train" else trained
        result, _ = steps.score(folder, tested, folder / "results", oracle=source == "human")
        results_table([result]).print()
        say(f"The model is in {folder}, and its result in {folder / 'results'}")


def run(arguments: Namespace) -> None:
    """Run a recipe."""
    path = find_recipe(arguments.recipe)
    folder = arguments.output_path or Path("runs", path.stem)
    if findings := Experiment(load_recipe(path), folder, arguments.include_path).run():
        for table in findings.tables():
            table.print()
        for name, reason in findings.not_run.items():
            say(f"{name}: not run. {reason}")
        say(f"The report, results, explanations and models are in {folder}")


def _explain_one(arguments: Namespace) -> None:
    if not arguments.question or len(arguments.choices) < 2:
        raise HarnessError("A typed question needs --question and two --choices or more.")
    asked = [Question("typed", arguments.question, tuple(arguments.choices), (), {})]
    steps = Steps(start_accelerator("auto"))
    checkpoint, judge = steps.open_explainer(arguments.model, arguments.classifier)
    writer, answers = Explainer(checkpoint), predict(judge, asked) if judge else None
    (text,) = writer.write(writer.prompts(asked, answers), 1)
    say(f"{arguments.choices[answers[0]]} because {text}" if answers else text)


def _settings(kind: type[Settings], arguments: Namespace) -> Settings:
    given = {k: v for k, v in vars(arguments).items() if k in kind.model_fields and v is not None}
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        detail = error.errors()[0]
        raise HarnessError(f"--{detail['loc'][0]}: {detail['msg']}.") from None


def _task(arguments: Namespace) -> Path:
    return questions.find_task(arguments.task, arguments.include_path)


def _plain(arguments: Namespace) -> Corpus:
    return questions.load_corpus(_task(arguments), arguments.limit)


def _human(arguments: Namespace, plain: Corpus) -> Corpus:
    return questions.load_human(_task(arguments), plain, arguments.limit, arguments.include_path)


def _quality(record: dict[str, float]) -> str:
    return f"BLEU {record['bleu']:.1f}, perplexity {record['perplexity']:.1f}"
