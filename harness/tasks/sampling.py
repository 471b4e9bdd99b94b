"""Seeded choices of items and of few-shot examples."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest

from harness.errors import HarnessError
from harness.hashing import digest_text
from harness.tasks.items import Example, Item, Sample
from harness.tasks.rendering import Draft


def select(drafts: list[Draft], sample: Sample) -> list[Draft]:
    """The sampled drafts, in data order. A larger limit keeps what a smaller one chose."""
    if sample.per_group:
        kept = chain.from_iterable(g[: sample.per_group] for g in _shuffled_groups(drafts, 0))
        drafts = [drafts[index] for index in sorted(kept)]
    if sample.limit:
        turns = chain.from_iterable(zip_longest(*_shuffled_groups(drafts, sample.seed)))
        chosen = [index for index in turns if index is not None][: sample.limit]
        drafts = [drafts[index] for index in sorted(chosen)]
    return drafts


def _shuffled_groups(drafts: list[Draft], seed: int) -> list[list[int]]:
    order = sorted((digest_text(f"{seed}/{draft.row_id}"), i) for i, draft in enumerate(drafts))
    groups = defaultdict(list)
    for _, index in order:
        groups[drafts[index].group].append(index)
    return list(groups.values())


def add_examples(
    items: Sequence[Item], pool: list[Item], count: int, seed: int | None, *, same_rows: bool
) -> None:
    """Give each item its examples: the first ones if `seed` is None, else drawn by its content.

    An item never sees its own text solved or, in a pool of the task's own rows, its own cluster.
    """
    if seed is not None:
        pool = sorted(pool, key=_content)
    for item in items:
        draw = random.Random(f"{seed}/{_content(item)}")
        chosen: list[Item] = []
        moved: dict[int, int] = {}  # a Fisher-Yates shuffle that stops early
        for start in range(len(pool)):
            index = start if seed is None else draw.randrange(start, len(pool))
            candidate = pool[moved.get(index, index)]
            moved[index] = moved.get(start, start)
            related = same_rows and candidate.cluster == item.cluster
            if not related and _content(candidate) != _content(item):
                chosen.append(candidate)
            if len(chosen) == count:
                break
        else:
            raise HarnessError(
                f"Item {item.id} has only {len(chosen)} other rows to draw {count} examples from.",
                "Lower num_fewshot.",
            )
        item.examples = tuple(_example(example, turn) for turn, example in enumerate(chosen))


def _content(item: Item) -> str:
    """The question and its answer, whatever the order of rows and choices."""
    return repr((item.texts, sorted(item.choices[i] for i in item.targets[0].indices)))


def _example(item: Item, turn: int) -> Example:
    """Examples take turns through the conditions, and are the same in each of the item's."""
    condition = turn % len(item.texts)
    answer = min(item.answers(condition), default="")
    if item.continuation is not None:
        return Example(answer, item.continuation)
    return Example(item.texts[condition], answer)
