"""Every command and flag. Flags are spelled as in lm-eval, and hyphens work too."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import harness

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]  # noqa: SLF001

_TASKS = "names, globs, tags, benchmarks or YAML paths, separated by commas or spaces"
_MODEL_ARGS = "dtype=, revision=, add_bos_token=, parallelize=, trust_remote_code=, name=, ..."


class Command:
    """One command's arguments. `run` is MODULE:FUNCTION in this package."""

    def __init__(self, commands: "Commands", name: str, run: str, summary: str) -> None:
        self.parser = commands.add_parser(name, help=summary, description=summary)
        self.parser.set_defaults(run=run)

    def add(self, name: str, summary: str, **options: Any) -> "Command":
        """Add an argument."""
        if options.get("default") not in (None, []):
            summary += " (default: %(default)s)"
        dest = self.parser.add_argument(name, help=summary, **options).dest
        if name.startswith("--") and "_" in name:
            options.update(dest=dest, default=argparse.SUPPRESS, help=argparse.SUPPRESS)
            self.parser.add_argument(name.replace("_", "-"), **options)
        return self

    def switch(self, name: str, summary: str) -> "Command":
        """Add a flag without a value."""
        return self.add(name, summary, action="store_true")

    def folder(self, name: str, summary: str, default: str | None = None) -> "Command":
        """Add a flag that names a folder."""
        return self.add(name, summary, type=Path, default=default, metavar="DIR")

    def count(self, name: str, summary: str, default: int | None = None) -> "Command":
        """Add a flag that takes a positive number."""
        return self.add(name, summary, type=_positive, default=default, metavar="N")

    def catalogue(self) -> "Command":
        """Add the flag that finds more tasks."""
        many = {"action": "extend", "nargs": 1, "default": [], "type": Path, "metavar": "DIR"}
        return self.add("--include_path", "a folder of task files; may repeat", **many)

    def prompting(self) -> "Command":
        """Add the flags that decide what a model is shown."""
        self.add("--num_fewshot", "solved examples before each item", type=int, metavar="N")
        self.add("--seed", "for samples and few-shot examples", type=int, default=0)
        self.switch("--apply_chat_template", "put each prompt in the model's chat format")
        self.add("--system_instruction", "text before every prompt", metavar="TEXT")
        return self.add("--model_args", _MODEL_ARGS, metavar="KEY=VALUE,...").catalogue()


def build_parser() -> argparse.ArgumentParser:
    """The whole command line."""
    parser = argparse.ArgumentParser(
        "harness", description='Does a language model understand "not"?'
    )
    parser.add_argument("--version", action="version", version=harness.__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_eval(commands)
    _add_authoring(commands)
    _add_results(commands)
    _add_leaderboard(_group(commands, "leaderboard", "publish results"))
    _add_cage(_group(commands, "cage", "answer questions through generated explanations"))
    cache = Command(commands, "cache", "cache:run", "show or clear the cache of scores")
    cache.add("action", "what to do", nargs="?", choices=["show", "clear"], default="show")
    cache.add("--model", "only this model's scores")
    return parser


def _group(commands: "Commands", name: str, summary: str) -> "Commands":
    parser = commands.add_parser(name, help=summary, description=summary)
    return parser.add_subparsers(required=True, metavar="COMMAND")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _count_or(word: str) -> Any:
    def count(text: str) -> int | None:
        return None if text.startswith(word) else _positive(text)

    return count


def _add_eval(commands: "Commands") -> None:
    command = Command(commands, "eval", "evaluating:run", "score models on tasks")
    many = {"action": "extend", "nargs": "+", "required": True}
    command.add("--tasks", _TASKS, **many)
    command.add("--model", "hf:HUB_ID or hf:FOLDER; may repeat", **many).prompting()
    command.count("--limit", "a seeded sample of N items a task, spread over its groups")
    command.folder("--output_path", "where results go", "results")
    command.switch("--log_samples", "also write each item's log-probabilities")
    command.add("--batch_size", "most sequences in one pass, or auto", type=_count_or("auto"))
    command.add("--device", "cpu, cuda, cuda:N or mps (default: the best one here)")
    command.add(
        "--num_processes",
        "share the work among N processes, or one for each GPU",
        type=_count_or("all"),
        default=1,
        metavar="{N,all}",
    )
    command.switch("--no_cache", "neither read nor write the cache of scores")


def _add_authoring(commands: "Commands") -> None:
    Command(commands, "ls", "listing:run", "list tasks and benchmarks").catalogue()
    show = Command(commands, "show", "authoring:show", "print rendered examples of a task")
    show.add("tasks", _TASKS, nargs="+", metavar="TASK").count("--limit", "how many", 3)
    show.add("--model", "also show this model's tokens").prompting()
    validate = Command(commands, "validate", "authoring:validate", "check every row of a task")
    validate.add("tasks", _TASKS, nargs="+", metavar="TASK")
    validate.add("--model", "also show how items tokenize, and what is skipped").prompting()
    new = Command(commands, "new", "starter:run", "write a task file and sample data to start from")
    new.add("name", "the task's name, or a path that ends in it", metavar="NAME")
    schema = Command(commands, "schema", "schemas:run", "print a JSON Schema")
    schema.add("format", "of which file", choices=["task", "result", "leaderboard", "recipe"])


def _add_results(commands: "Commands") -> None:
    compare = Command(commands, "compare", "analysis:compare", "paired differences of two models")
    for side in "ab":
        compare.add(
            side, "a result file, a model's folder, or a model's name", metavar=side.upper()
        )
    compare.folder("--output_path", "where to look for a named model", "results")
    compare.add("--tasks", "only these tasks (names or globs)", nargs="+", default=[])
    compare.add("--top", "differing items to show for each task", type=int, default=3, metavar="N")
    report = Command(commands, "report", "analysis:report", "the tables of Tashiro et al. 2021")
    report.add("paths", "result files or folders (default: results)", nargs="*", type=Path)
    report.add("--format", "how to print", choices=["markdown", "latex"], default="markdown")


def _add_leaderboard(commands: "Commands") -> None:
    def command(name: str, summary: str) -> Command:
        made = Command(commands, name, f"publishing:{name}", summary)
        return made.folder("--board", "the folder of published results", "leaderboard")

    add = command("add", "take whole runs of a benchmark into the board")
    add.add("paths", "result files or folders", nargs="+", type=Path, metavar="PATH")
    command("check", "recompute every score from the per-item outcomes")
    command("build", "write the static page").folder("--output_path", "for index.html", "site")
    export = command("export", "print a ranking, or a model card's model-index")
    formats = ["markdown", "csv", "model-index", "svg"]
    export.add("--format", "how to print", choices=formats, default="markdown")
    export.add("--benchmark", "which ranking", default="core").count("--top", "only the best N")
    export.add("--model", "for model-index: whose results")


def _add_cage(commands: "Commands") -> None:
    def command(name: str, summary: str, model: str) -> Command:
        made = Command(commands, name, f"cage:{name.replace('-', '_')}", summary).catalogue()
        made.add("--task", "a multiple_choice task's name or path", default="cqa_v1")
        made.add("--model", model, required=True).folder("--output_path", "where to write")
        made.count("--limit", "use only N questions of each split")
        return made.count("--batch_size", "questions in a batch")

    def training(made: Command) -> Command:
        made.count("--epochs", "passes over the data").add(
            "--seed", "of training", type=int, default=0
        )
        made.add("--learning_rate", "the peak", type=float)
        precisions = ["auto", "no", "bf16", "fp16"]
        return made.add("--precision", "of training", choices=precisions, default="auto")

    explainer = command("train-explainer", "fine-tune a causal LM to explain", "a causal LM")
    modes = ["reasoning", "rationalization"]
    training(explainer).add("--mode", "which prompt", choices=modes, default="reasoning")
    explain = command("explain", "generate explanations", "a trained explainer")
    explain.add("--classifier", "for rationalization: the model whose answers are explained")
    explain.add("--question", "explain this one question, not a task")
    explain.add("--choices", "the question's choices", nargs="+", default=[])
    classifier = command("train-classifier", "fine-tune and score a classifier", "an encoder")
    sources = "none, human-train (in training only), human (an oracle), or a folder from `explain`"
    training(classifier).add("--explanations", sources, default="none")
    run = Command(commands, "run", "cage:run", "run a whole experiment, or go on with it")
    run.add("recipe", "a YAML file, or a shipped recipe: paper, cpu or smoke", metavar="RECIPE")
    run.folder("--output_path", "where to write (default: runs/RECIPE)").catalogue()
