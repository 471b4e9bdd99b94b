"""`multiple_choice`: each choice is tokenized in its whole text, and all its tokens are scored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tokenizers import Encoding

from harness.scoring.encoded import Encoded, Skip, causal_context, collides, infill
from harness.scoring.prompts import Prompt, Prompter
from harness.scoring.query import Query, Tokens, pack, shared_prefix
from harness.scoring.vocabulary import Vocabulary
from harness.tasks.items import Item


class _Fill(NamedTuple):
    """A prompt and the text to score in it."""

    prompt: Prompt
    text: str


class _Span(NamedTuple):
    """A tokenized text, of which ids[start:end] are the choice's."""

    ids: Tokens
    start: int
    end: int
    encoding: Encoding


class MultipleChoiceEncoder:
    """Encodes the items of one task."""

    def __init__(self, vocabulary: Vocabulary, prompter: Prompter) -> None:
        self._vocabulary, self._prompter = vocabulary, prompter

    def encode(self, items: Sequence[Item], prompts: list[list[Prompt]]) -> list[Encoded | Skip]:
        """Encode items, given each one's prompts."""
        fills = [
            [self._fills(item, prompt) for prompt in row]
            for item, row in zip(items, prompts, strict=True)
        ]
        texts = [t for row in fills for group in row for fill in group for t in self._texts(fill)]
        distinct = list(dict.fromkeys(texts))
        encodings = dict(zip(distinct, self._vocabulary.encode(distinct), strict=True))
        return [self._encode(item, row, encodings) for item, row in zip(items, fills, strict=True)]

    def _fills(self, item: Item, prompt: Prompt) -> list[_Fill]:
        if item.continuation is None:
            return [_Fill(self._trimmed(prompt), choice) for choice in item.choices]
        return [_Fill(self._prompter.prompt(item, c), item.continuation) for c in item.choices]

    def _trimmed(self, prompt: Prompt) -> Prompt:
        """A masked model reads a lone sentence as it is; lm-eval gives the others the delimiter."""
        if self._vocabulary.kind == "masked" and prompt.left.isspace():
            return prompt._replace(left="")
        return prompt

    def _is_reply(self, fill: _Fill) -> bool:
        """Without a blank, a seq2seq model reads the text and writes the choice, as in lm-eval."""
        return self._vocabulary.kind == "seq2seq" and not fill.prompt.has_blank

    def _texts(self, fill: _Fill) -> list[str]:
        left = fill.prompt.left
        if self._is_reply(fill):
            return [left.rstrip(), left[len(left.rstrip()) :] + fill.text]
        return [left + fill.text + fill.prompt.right]

    def _encode(
        self, item: Item, conditions: list[list[_Fill]], encodings: dict[str, Encoding]
    ) -> Encoded | Skip:
        queries, owners = [], []
        for fills, target in zip(conditions, item.targets, strict=True):
            spans = [self._span(fill, encodings[self._texts(fill)[-1]]) for fill in fills]
            unknown = self._vocabulary.unknown
            if any(s.start >= s.end or unknown in s.ids[s.start : s.end] for s in spans):
                return Skip.UNKNOWN
            if item.continuation is None:
                spans = _aligned(spans)
            per_choice = [
                tuple(self._queries(fill, span, encodings))
                for fill, span in zip(fills, spans, strict=True)
            ]
            if collides(item, target, per_choice):
                return Skip.COLLISION
            queries.append(tuple(query for choice in per_choice for query in choice))
            owners.append(tuple(i for i, choice in enumerate(per_choice) for _ in choice))
        return Encoded(item.choices, item.targets, tuple(queries), tuple(owners))

    def _span(self, fill: _Fill, encoding: Encoding) -> _Span:
        ids, left = tuple(encoding.ids), fill.prompt.left
        if self._is_reply(fill):
            return _Span(ids, 0, len(ids), encoding)
        # Whitespace before the choice is part of it: all of it in lm-eval, else the one space.
        is_causal = self._vocabulary.kind == "causal"
        first = len(left.rstrip()) if is_causal else len(left) - left.endswith(" ")
        last = len(left) + len(fill.text)
        offsets, end = encoding.offsets, len(ids)
        while fill.prompt.right and end and offsets[end - 1][0] >= last:
            end -= 1
        start = end
        while start and offsets[start - 1][1] > first:
            start -= 1
        return _Span(ids, start, end, encoding)

    def _queries(self, fill: _Fill, span: _Span, encodings: dict[str, Encoding]) -> Iterator[Query]:
        vocabulary, (ids, start, end, _) = self._vocabulary, span
        if vocabulary.kind == "masked":
            yield from self._masked_queries(span)
            return
        source: Tokens = ()
        if vocabulary.kind == "causal":
            context, scored = causal_context(vocabulary, ids[:start]), ids[start:]
        elif self._is_reply(fill):
            text = encodings[self._texts(fill)[0]].ids
            source = (*vocabulary.prefix, *text, *vocabulary.suffix)
            context, scored = (vocabulary.decoder_start or 0,), ids
        else:
            (source, context), scored = infill(vocabulary, ids[:start], ids[end:]), ids[start:end]
        yield Query(context + scored[:-1], len(context) - 1, pack(scored), False, source)

    def _masked_queries(self, span: _Span) -> Iterator[Query]:
        """Pseudo-log-likelihood: each token is hidden with the rest of its word in the choice."""
        vocabulary, (ids, start, end, encoding) = self._vocabulary, span
        words = encoding.word_ids
        for at in range(start, end):
            stop = at + 1
            while stop < end and words[stop] == words[at]:
                stop += 1
            before = vocabulary.prefix + ids[:at]
            tokens = before + (vocabulary.mask or 0,) * (stop - at) + ids[stop:] + vocabulary.suffix
            yield Query(tokens, len(before), pack(ids[at : at + 1]))


def _aligned(spans: list[_Span]) -> list[_Span]:
    """Where a token crosses a choice's edge, widen every choice's span to the same context."""
    before = spans[0].ids[: spans[0].start]
    after = spans[0].ids[spans[0].end :][::-1]
    for ids, start, end, _ in spans[1:]:
        if ids[:start] != before:
            before = before[: shared_prefix(before, ids[:start])]
        after = after[: shared_prefix(after, ids[end:][::-1])]
    return [s._replace(start=len(before), end=len(s.ids) - len(after)) for s in spans]
