"""Row layouts in which a model that ignores the subject scores exactly at chance.

Rows come in sets. A set's rows share their choices, their order and their wording, and each choice
is the answer of one row.
"""

from collections.abc import Sequence

from tools.data.files import Row
from tools.data.sampling import shuffled

WORDING_COUNT = 4


def share_choices(rows: Sequence[Row], answer_column: str) -> list[Row]:
    """Make a set: give each row the answers of all the rows as its choices."""
    answers = [row[answer_column] for row in rows]
    choices = shuffled(answers, seed=repr(rows))
    return [row | {"choices": choices} for row in rows]


def interleave(sets: Sequence[Sequence[Row]]) -> list[Row]:
    """Order rows so that set n gets wording n mod 4, given that row k gets wording k mod 4."""
    if len(sets) % WORDING_COUNT:
        raise ValueError(f"{len(sets)} sets cannot be shared evenly by {WORDING_COUNT} wordings")
    return [
        row
        for start in range(0, len(sets), WORDING_COUNT)
        for turn in zip(*sets[start : start + WORDING_COUNT], strict=True)
        for row in turn
    ]
