"""Items for a model with a multiple-choice head: one Query per choice, whose Answer is a logit."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from harness.scoring.encoded import Encoded, Skip, collides
from harness.scoring.layout import Ints, padded_grid
from harness.scoring.prompts import Prompt
from harness.scoring.query import Query, Tokens, pack
from harness.scoring.vocabulary import Vocabulary
from harness.tasks.items import Item

_LOGIT = pack([0])


class ClassifierEncoder:
    """Lays each choice out as `segment [SEP] segment [SEP] choice`."""

    def __init__(self, vocabulary: Vocabulary, max_length: int | None = None) -> None:
        """Training gives `max_length`, which shortens the segments and never the choice."""
        self._vocabulary, self._max_length = vocabulary, max_length

    def encode(self, items: Sequence[Item], prompts: list[list[Prompt]]) -> list[Encoded | Skip]:
        """Encode items, given each one's prompts."""
        pairs = list(zip(items, prompts, strict=True))
        laid_out = iter(self.lay_out([_inputs(item, p) for item, row in pairs for p in row]))
        encoded: list[Encoded | Skip] = []
        for item, row in pairs:
            queries, unknown = tuple(next(laid_out) for _ in row), self._vocabulary.unknown
            if any(collides(item, t, q) for t, q in zip(item.targets, queries, strict=True)):
                encoded.append(Skip.COLLISION)
            elif any(unknown in q.tokens[q.position :] for choices in queries for q in choices):
                encoded.append(Skip.UNKNOWN)
            else:
                owners = (tuple(range(len(item.choices))),) * len(row)
                encoded.append(Encoded(item.choices, item.targets, queries, owners))
        return encoded

    def lay_out(self, questions: list[list[tuple[str, ...]]]) -> list[tuple[Query, ...]]:
        """A Query for each choice of each question, given as its segments and then the choice."""
        texts = list({text for choices in questions for parts in choices for text in parts})
        ids = {t: tuple(e.ids) for t, e in zip(texts, self._vocabulary.encode(texts), strict=True)}
        return [self._queries([[ids[t] for t in p] for p in choices]) for choices in questions]

    def _queries(self, choices: list[list[Tokens]]) -> tuple[Query, ...]:
        """`position` is where the choice, the model's second sentence, starts."""
        prefix, separator = self._vocabulary.prefix, self._vocabulary.separator
        ending = max(len(parts[-1]) for parts in choices) + len(self._vocabulary.suffix)
        queries = []
        for *segments, choice in choices:
            if self._max_length:
                room = self._max_length - ending - len(prefix) - len(separator) * len(segments)
                while sum(map(len, segments)) > max(room, 0):
                    longest = segments.index(max(segments, key=len))
                    segments[longest] = segments[longest][:-1]
            context = prefix + tuple(token for part in segments for token in part + separator)
            queries.append(Query(context + choice + self._vocabulary.suffix, len(context), _LOGIT))
        return tuple(queries)


def classifier_inputs(config: Any, queries: Sequence[Query]) -> dict[str, Ints]:
    """A multiple-choice head's arguments, with each Query as a question of one choice."""
    ids, is_token = padded_grid([query.tokens for query in queries], config.pad_token_id or 0)
    inputs = {"input_ids": ids, "attention_mask": is_token}
    if getattr(config, "type_vocab_size", 0) > 1:
        places = np.arange(ids.shape[1])
        inputs["token_type_ids"] = is_token & (places >= [[query.position] for query in queries])
    return {name: values.astype(np.int64)[:, None] for name, values in inputs.items()}


def _inputs(item: Item, prompt: Prompt) -> list[tuple[str, ...]]:
    """For each choice, the segments and then the choice."""
    if item.continuation is not None:
        return [(context, item.continuation) for context in item.choices]
    segments = item.segments or (prompt.left.strip(),)
    return [(*segments, choice + prompt.right) for choice in item.choices]
