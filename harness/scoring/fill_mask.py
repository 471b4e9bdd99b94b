"""`fill_mask`: one Query per text reads all its one-token choices.

A choice is tokenized in place, between its neighbouring words. Texts share those neighbours, so
the tokenizer runs once per text and once per distinct (neighbours, choice), not per pair.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Encoding

from harness.scoring.encoded import Encoded, Skip, causal_context, infill
from harness.scoring.prompts import Prompt
from harness.scoring.query import Query, Tokens, pack
from harness.scoring.vocabulary import Vocabulary
from harness.tasks.items import Item, Target

Neighbours = tuple[str, str]


class _Fit(NamedTuple):
    """A choice that is one token in place, and the tokens that it leaves around it."""

    token: int
    frame: tuple[Tokens, Tokens]


class _Columns(NamedTuple):
    """The scorable part of a list of choices, between given neighbours in each condition."""

    choices: tuple[str, ...]
    column_of: dict[int, int]
    members: list[list[int]]  # choices that are the same token share a column
    unknown: set[int]
    tokens: list[list[int]]  # for each condition, each column's token
    packed: list[bytes]


class FillMaskEncoder:
    """Encodes the items of one task."""

    def __init__(self, vocabulary: Vocabulary, *, whole_vocabulary: bool) -> None:
        self._vocabulary, self._whole_vocabulary = vocabulary, whole_vocabulary
        self._fits: dict[Neighbours, dict[str, _Fit | None]] = defaultdict(dict)
        self._columns: dict[tuple[int, tuple[Neighbours, ...]], _Columns] = {}

    def encode(self, items: Sequence[Item], prompts: list[list[Prompt]]) -> list[Encoded | Skip]:
        """Encode items, given each one's prompts."""
        return self._encode(items, prompts, [tuple(map(_neighbours, row)) for row in prompts])

    def _encode(
        self,
        items: Sequence[Item],
        prompts: list[list[Prompt]],
        neighbours: list[tuple[Neighbours, ...]],
    ) -> list[Encoded | Skip]:
        columns = self._find_columns(items, neighbours)
        targets = [self._targets(item, found) for item, found in zip(items, columns, strict=True)]
        texts = [
            prompt.left + found.choices[0] + prompt.right
            for row, found, target in zip(prompts, columns, targets, strict=True)
            if not isinstance(target, Skip)
            for prompt in row
        ]
        encodings = self._vocabulary.encode(texts)
        encoded: list[Encoded | Skip] = []
        for item, row, found, target, near in zip(
            items, prompts, columns, targets, neighbours, strict=True
        ):
            if isinstance(target, Skip):
                encoded.append(target)
                continue
            queries = [self._query(p, next(encodings), found, n) for n, p in enumerate(row)]
            if all(queries):
                scored = len(found.column_of)
                encoded.append(
                    Encoded(
                        found.choices,
                        target,
                        tuple((query,) for query in queries if query),
                        dropped_choices=len(item.choices) - scored,
                        choice_columns=found.tokens if self._whole_vocabulary else None,
                    )
                )
            elif near != (whole := tuple((prompt.left, prompt.right) for prompt in row)):
                encoded += self._encode([item], [row], [whole])  # tokens reach past the neighbours
            else:
                encoded.append(Skip.SEVERAL_TOKENS)
        return encoded

    def _find_columns(
        self, items: Sequence[Item], neighbours: list[tuple[Neighbours, ...]]
    ) -> list[_Columns]:
        keys = [(id(item.choices), near) for item, near in zip(items, neighbours, strict=True)]
        new = {
            k: item.choices for k, item in zip(keys, items, strict=True) if k not in self._columns
        }
        untried = dict.fromkeys(
            (pair, choice)
            for (_, near), choices in new.items()
            for pair in near
            for choice in choices
            if choice not in self._fits[pair]
        )
        texts = [left + choice + right for (left, right), choice in untried]
        for (pair, choice), encoding in zip(untried, self._vocabulary.encode(texts), strict=True):
            self._fits[pair][choice] = _fit(encoding, pair[0], choice, pair[1])
        for key, choices in new.items():
            self._columns[key] = self._make_columns(choices, key[1])
        return [self._columns[key] for key in keys]

    def _make_columns(self, choices: tuple[str, ...], near: tuple[Neighbours, ...]) -> _Columns:
        per_condition = [_tokens_in_one_frame([self._fits[p][c] for c in choices]) for p in near]
        members: dict[tuple[int, ...], list[int]] = defaultdict(list)
        unknown = set()
        for index, tokens in enumerate(zip(*per_condition, strict=True)):
            if self._vocabulary.unknown in tokens:
                unknown.add(index)
            elif min(tokens) >= 0:
                members[tokens].append(index)
        columns = [[tokens[condition] for tokens in members] for condition in range(len(near))]
        return _Columns(
            choices=tuple(choices[indices[0]] for indices in members.values()),
            column_of={i: column for column, same in enumerate(members.values()) for i in same},
            members=list(members.values()),
            unknown=unknown,
            tokens=columns,
            packed=[b"" if self._whole_vocabulary else pack(tokens) for tokens in columns],
        )

    def _targets(self, item: Item, found: _Columns) -> tuple[Target, ...] | Skip:
        if item.required_choice is not None and item.required_choice not in found.column_of:
            return Skip.UNKNOWN if item.required_choice in found.unknown else Skip.SEVERAL_TOKENS
        targets = []
        for condition, target in enumerate(item.targets):
            named = sorted({found.column_of[i] for i in target.indices if i in found.column_of})
            if not named:
                unknown = found.unknown.issuperset(target.indices)
                return Skip.UNKNOWN if unknown else Skip.SEVERAL_TOKENS
            if any(i not in target.indices for column in named for i in found.members[column]):
                return Skip.COLLISION
            if self._whole_vocabulary:
                named = [found.tokens[condition][column] for column in named]
            elif len(named) == len(found.choices):
                return Skip.NO_RIVAL
            targets.append(Target(tuple(named), target.inverted))
        return tuple(targets)

    def _query(
        self, prompt: Prompt, encoding: Encoding, found: _Columns, condition: int
    ) -> Query | None:
        """The text was tokenized with its first choice in the blank; take that token out."""
        vocabulary, ids, targets = self._vocabulary, tuple(encoding.ids), found.packed[condition]
        at = encoding.char_to_token(len(prompt.left) + len(found.choices[0].rstrip()) - 1)
        if at is None or ids[at] != found.tokens[condition][0]:
            return None
        if vocabulary.kind == "causal":
            context = causal_context(vocabulary, ids[:at])
            return Query(context, len(context) - 1, targets, True)
        if vocabulary.kind == "seq2seq":
            source, opening = infill(vocabulary, ids[:at], ids[at + 1 :])
            return Query(opening, len(opening) - 1, targets, True, source)
        before = vocabulary.prefix + ids[:at]
        tokens = (*before, vocabulary.mask or 0, *ids[at + 1 :], *vocabulary.suffix)
        return Query(tokens, len(before), targets, True)


def _neighbours(prompt: Prompt) -> Neighbours:
    """The word before the blank, and whatever touches the blank."""
    left = prompt.left
    start = left.rfind(" ", 0, max(left.rfind(" "), 0)) + 1
    return left[start:], prompt.right.partition(" ")[0]


def _fit(encoding: Encoding, left: str, choice: str, right: str) -> _Fit | None:
    """The choice's token, if it has exactly one and that covers nothing else."""
    start, end = len(left) - left.endswith(" "), len(left) + len(choice)
    inside = [(i, a, b) for i, (a, b) in enumerate(encoding.offsets) if b > start and a < end]
    if len(inside) != 1:
        return None
    at, token_start, token_end = inside[0]
    if left[token_start:].strip() or right[: max(token_end - end, 0)].strip():
        return None
    ids = encoding.ids
    return _Fit(ids[at], (tuple(ids[:at]), tuple(ids[at + 1 :])))


def _tokens_in_one_frame(fits: list[_Fit | None]) -> list[int]:
    """One pass has one context, so a choice that changes its neighbours' tokens is dropped (-1)."""
    frames = Counter(fit.frame for fit in fits if fit)
    common = max(frames, key=lambda frame: (frames[frame], frame), default=None)
    return [fit.token if fit and fit.frame == common else -1 for fit in fits]
