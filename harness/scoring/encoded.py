"""An Item as one model sees it, or the reason that it cannot be scored."""

from collections.abc import Hashable, Sequence
from enum import StrEnum
from typing import NamedTuple

from harness.errors import HarnessError
from harness.scoring.query import Query, Tokens
from harness.scoring.vocabulary import Vocabulary
from harness.tasks.items import Item, Target


class Skip(StrEnum):
    """Why an item is skipped. Results count items by these texts."""

    SEVERAL_TOKENS = "answer is several tokens"
    NO_RIVAL = "no wrong choice is one token"
    UNKNOWN = "a choice is unknown to the tokenizer"
    COLLISION = "right and wrong choices are the same tokens"
    TOO_LONG = "prompt is longer than the model allows"
    SAME_INPUT = "the model sees no difference between the conditions"


class Encoded(NamedTuple):
    """An item's Queries. `targets` and `owners` count in columns of scores, not in choices."""

    choices: tuple[str, ...]  # those that are scored
    targets: tuple[Target, ...]
    queries: tuple[tuple[Query, ...], ...]  # for each condition
    # The column that each Query adds to. None: one Query at a blank gives all the columns.
    owners: tuple[tuple[int, ...], ...] | None = None
    dropped_choices: int = 0
    # When the columns are the whole vocabulary, the columns of `choices` in each condition.
    choice_columns: Sequence[Sequence[int]] | None = None


def collides(item: Item, target: Target, inputs: Sequence[Hashable]) -> bool:
    """Whether a right and a wrong choice are one input. A repeated choice just ties."""
    first_with: dict[Hashable, int] = {}
    for index, choice_input in enumerate(inputs):
        twin = first_with.setdefault(choice_input, index)
        differs = item.choices[twin] != item.choices[index]
        if differs and target.includes(twin) != target.includes(index):
            return True
    return False


def causal_context(vocabulary: Vocabulary, ids: Tokens) -> Tokens:
    """What a causal model reads before the first scored token: one BOS at most, never nothing."""
    prefix = vocabulary.prefix
    if context := ids if ids[: len(prefix)] == prefix else prefix + ids:
        return context
    if vocabulary.empty_context is None:
        cause = "A prompt is empty, and the tokenizer has neither BOS nor EOS to start from."
        raise HarnessError(cause, "Put some text before the choice.")
    return (vocabulary.empty_context,)


def infill(vocabulary: Vocabulary, before: Tokens, after: Tokens) -> tuple[Tokens, Tokens]:
    """A seq2seq model's encoder input and decoder opening for a blank between two texts."""
    if vocabulary.sentinel is None:
        cause = "This seq2seq model has no sentinel token (<extra_id_0>) for a blank."
        raise HarnessError(cause, "Use a T5-style model, or a task without [MASK].")
    source = (*vocabulary.prefix, *before, vocabulary.sentinel, *after, *vocabulary.suffix)
    return source, (vocabulary.decoder_start or 0, vocabulary.sentinel)
