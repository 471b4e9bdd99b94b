"""The settings of training, and of a whole experiment. The defaults suit a short run."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PositiveInt, ValidationError

from harness.errors import HarnessError, ProblemsError
from harness.locations import SHIPPED
from harness.tasks.schema import Strict, explain_errors
from harness.tasks.yaml_files import read_document

Mode = Literal["reasoning", "rationalization"]
Precision = Literal["auto", "no", "bf16", "fp16"]
Condition = Literal["baseline", "human-train", "human", "reasoning", "rationalization"]
Share = Annotated[float, Field(ge=0, le=1)]


class Training(Strict):
    """How a model is fine-tuned."""

    model: str
    """A Hub id or a folder."""
    epochs: Annotated[int, Field(ge=1, le=1000)] = 1
    batch_size: PositiveInt = 24
    """Questions in one step, over all processes."""
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 5e-5
    warmup: Share = 0.1
    """The share of the steps over which the rate rises. It then falls linearly."""
    weight_decay: Share = 0.01
    max_length: Annotated[int, Field(ge=16)] = 175
    """The most tokens of a training example. A choice is never cut off."""


class ExplainerTraining(Training):
    """How the explainer is fine-tuned and chosen."""

    batch_size: PositiveInt = 36
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 1e-4
    checkpoints: Annotated[int, Field(ge=1, le=100)] = 4
    """How many to choose from, evenly spaced."""
    validation_rows: PositiveInt = 200
    """Training rows that are held out for that choice; a fifth of them at most."""


class Transfer(Strict):
    """Another task, for which the reasoning explainer writes and new classifiers are trained."""

    task: str
    epochs: Annotated[int, Field(ge=1, le=1000)] | None = None
    """In place of the classifier's."""
    optional: bool = False
    """Go on without it if its data cannot be had."""
    published: dict[Condition, Share] = {}


class Recipe(Strict):
    """A CAGE experiment."""

    task: str = "cqa_v1"
    """A multiple_choice task. Its human explanations are in the task TASK_open_ended."""
    limit: PositiveInt | None = None
    """Use only this many questions of each split."""
    seed: int = 0
    precision: Precision = "auto"
    explainer: ExplainerTraining
    classifier: Training
    simulator_rows: PositiveInt = 2000
    """Training rows of the simulator that measures simulatability."""
    transfer: list[Transfer] = []
    published: dict[Condition, Share] = {}
    """A paper's accuracies, to show beside the measured ones."""


def find_recipe(name: str) -> Path:
    """A recipe's file, given its path or a shipped recipe's name."""
    shipped = {path.stem: path for path in sorted((SHIPPED / "recipes").glob("*.yaml"))}
    if name in shipped:
        return shipped[name]
    if not Path(name).is_file():
        raise HarnessError(f"There is no recipe {name}.", f"Use a file, or {', '.join(shipped)}.")
    return Path(name)


def load_recipe(path: Path) -> Recipe:
    """Read and check a recipe."""
    document = read_document(path)
    try:
        return Recipe.model_validate(document.values)
    except ValidationError as error:
        problems = explain_errors(error, document, Recipe, [ExplainerTraining, Transfer])
        raise ProblemsError(problems) from None
