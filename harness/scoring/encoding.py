"""Encode a whole task for one model."""

from collections.abc import Iterator

from harness.errors import HarnessError
from harness.scoring.classifier import ClassifierEncoder
from harness.scoring.encoded import Encoded, Skip
from harness.scoring.fill_mask import FillMaskEncoder
from harness.scoring.multiple_choice import MultipleChoiceEncoder
from harness.scoring.prompts import Prompter
from harness.scoring.vocabulary import Vocabulary
from harness.tasks.task import Task

_ITEMS_PER_STEP = 512


def encode_task(task: Task, vocabulary: Vocabulary, prompter: Prompter) -> Iterator[Encoded | Skip]:
    """Each item's Queries, or why it is skipped, in the items' order."""
    encoder = _encoder(task, vocabulary, prompter)
    pair = [n for n, name in enumerate(task.conditions) if name in ("affirmative", "negated")]
    for start in range(0, len(task.items), _ITEMS_PER_STEP):
        items = task.items[start : start + _ITEMS_PER_STEP]
        prompts = [[prompter.prompt(item, text) for text in item.texts] for item in items]
        for encoded in encoder.encode(items, prompts):
            yield encoded if isinstance(encoded, Skip) else _checked(encoded, vocabulary, pair)


def _encoder(
    task: Task, vocabulary: Vocabulary, prompter: Prompter
) -> FillMaskEncoder | MultipleChoiceEncoder | ClassifierEncoder:
    fills_mask = task.config.output_type == "fill_mask"
    if vocabulary.kind == "classifier":
        if fills_mask or task.sample.num_fewshot or prompter.chat or prompter.system_instruction:
            raise HarnessError(
                f"{task.name}: a multiple-choice head reads only a question and its choices.",
                "Use a multiple_choice task without examples, instruction or chat template.",
            )
        return ClassifierEncoder(vocabulary)
    if fills_mask:
        return FillMaskEncoder(vocabulary, whole_vocabulary=task.whole_vocabulary)
    return MultipleChoiceEncoder(vocabulary, prompter)


def _checked(encoded: Encoded, vocabulary: Vocabulary, pair: list[int]) -> Encoded | Skip:
    for queries in encoded.queries:
        for query in queries:
            if max(len(query.tokens), len(query.source)) > vocabulary.max_length:
                return Skip.TOO_LONG
            if (
                vocabulary.size
                > vocabulary.embedded
                <= max(*query.tokens, *query.source, query.target_ids.max(initial=0))
            ):
                cause = "The tokenizer gives ids that the model has no embedding for."
                raise HarnessError(cause, "Use the tokenizer that the model was trained with.")
    # As when a causal model's blank comes before the "not": agreement would be 1 by construction.
    if len(pair) == 2 and encoded.queries[pair[0]] == encoded.queries[pair[1]]:
        return Skip.SAME_INPUT
    return encoded
