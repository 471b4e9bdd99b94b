"""`harness show` and `harness validate`. Without --model, neither imports torch."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from harness.cli.messages import report, say
from harness.errors import HarnessError, ProblemsError
from harness.scoring.options import model_location, parse_model_args
from harness.scoring.prompts import Prompter
from harness.tasks.catalogue import Catalogue
from harness.tasks.items import Item, Sample
from harness.tasks.task import Task, load_selected, load_task

if TYPE_CHECKING:
    from harness.scoring.encoded import Encoded, Skip
    from harness.scoring.vocabulary import Vocabulary

_SHOWN = 6


def show(arguments: Namespace) -> None:
    """Print a few items as a model is given them."""
    selected = Catalogue(arguments.include_path).select(arguments.tasks)
    sample = Sample(arguments.limit, None, arguments.seed, arguments.num_fewshot)
    tasks, not_run = load_selected(selected, sample)
    vocabulary = _vocabulary(arguments)
    for task in tasks:
        say(f"{task.name} ({task.config.output_type}): {task.config.metadata.summary}")
        say(f"Metrics: {', '.join(task.config.metrics)}")
        _print_items(task, vocabulary, arguments)
    for name, reason in not_run.items():
        report(f"{name}: not shown. {reason}")


def validate(arguments: Namespace) -> int:
    """Render every row of every task, and report all that is wrong."""
    selected = Catalogue(arguments.include_path).select(arguments.tasks)
    sample = Sample(None, None, arguments.seed, arguments.num_fewshot)
    vocabulary, failed = _vocabulary(arguments), False
    for selection in selected:
        try:
            task = load_task(selection.path, replace(sample, per_group=selection.per_group))
            say(f"{task.name}: valid, {len(task.items):,} items (hash {task.items_hash})")
            if vocabulary:
                _print_skips(task, vocabulary, arguments)
                _print_items(replace(task, items=task.items[:2]), vocabulary, arguments)
        except HarnessError as error:
            problems = error.problems if isinstance(error, ProblemsError) else [str(error)]
            report("\n  ".join([f"{selection.name}: not valid", *problems]))
            failed = True
    return int(failed)


def _vocabulary(arguments: Namespace) -> "Vocabulary | None":
    if not arguments.model:
        if arguments.apply_chat_template:
            raise HarnessError("A chat template belongs to a model.", "Add --model.")
        return None
    from harness.scoring.checkpoint import open_checkpoint

    options = parse_model_args(arguments.model_args)
    return open_checkpoint(model_location(arguments.model, options), options, "cpu").vocabulary


def _prompter(task: Task, vocabulary: "Vocabulary | None", arguments: Namespace) -> Prompter:
    chat = vocabulary.chat if vocabulary and arguments.apply_chat_template else None
    return Prompter.for_task(task.config, arguments.system_instruction, chat)


def _encode(task: Task, vocabulary: "Vocabulary", arguments: Namespace) -> "list[Encoded | Skip]":
    from harness.scoring.encoding import encode_task

    return list(encode_task(task, vocabulary, _prompter(task, vocabulary, arguments)))


def _print_skips(task: Task, vocabulary: "Vocabulary", arguments: Namespace) -> None:
    skipped: dict[str, list[str]] = {}
    scored = dropped = 0
    for item, encoded in zip(task.items, _encode(task, vocabulary, arguments), strict=True):
        if isinstance(encoded, str):
            skipped.setdefault(encoded, []).append(item.id)
        else:
            scored, dropped = scored + 1, dropped + encoded.dropped_choices
    say(f"  {scored:,} would be scored, with {dropped:,} choices dropped")
    for reason, ids in skipped.items():
        say(f"  {len(ids):,} would be skipped: {reason} (items {_some(ids)})")


def _print_items(task: Task, vocabulary: "Vocabulary | None", arguments: Namespace) -> None:
    prompter = _prompter(task, vocabulary, arguments)
    encodings = _encode(task, vocabulary, arguments) if vocabulary else None
    for index, item in enumerate(task.items):
        say(f"\nItem {item.id}")
        say(
            f"  choices: {'the whole vocabulary' if task.whole_vocabulary else _some(item.choices)}"
        )
        for n, name in enumerate(task.conditions):
            say(f"  {name}: {prompter.prompt(item, item.texts[n]).shown}".replace("\n", "\n      "))
            say(f"    right: {_right(item, n)}")
            if vocabulary and encodings:
                _print_tokens(encodings[index], n, vocabulary)
    say()


def _right(item: Item, condition: int) -> str:
    target = item.targets[condition]
    named = _some([item.choices[index] for index in target.indices])
    then = f", followed by: {item.continuation}" if item.continuation else ""
    return f"{'any but ' * target.inverted}{named}{then}"


def _print_tokens(encoded: "Encoded | Skip", condition: int, vocabulary: "Vocabulary") -> None:
    if isinstance(encoded, str):
        say(f"    skipped: {encoded}")
        return
    for query in encoded.queries[condition][:_SHOWN]:
        fed = " ".join(vocabulary.pieces(query.source + query.tokens))
        scored = _some(vocabulary.pieces(query.target_ids.tolist())) or "every token"
        say(f"    tokens: {fed}" + f"  =>  {scored}" * (vocabulary.kind != "classifier"))


def _some(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - _SHOWN:,} more" if len(texts) > _SHOWN else ""
    return " | ".join(texts[:_SHOWN]) + more
