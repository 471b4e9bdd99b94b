"""The balance of the rows that the tasks in tasks/core read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pytest

from tools.data import forms, japanese, words
from tools.data.balance import WORDING_COUNT, interleave
from tools.data.files import DATA_FOLDER, Row, read_rows


def with_wordings(name: str, wording_by: str | None = None) -> Iterator[tuple[Row, int]]:
    turns: Counter[str] = Counter()
    for row in read_rows(DATA_FOLDER / f"{name}.jsonl"):
        group = row[wording_by] if wording_by else ""
        yield row, turns[group] % WORDING_COUNT
        turns[group] += 1


def test_a_set_keeps_one_wording() -> None:
    rows = interleave([[{"set": n}, {"set": n}] for n in range(8)])
    assert [row["set"] for row in rows] == [0, 1, 2, 3] * 2 + [4, 5, 6, 7] * 2


def test_sets_that_do_not_fill_the_wordings_are_refused() -> None:
    with pytest.raises(ValueError, match="3 sets"):
        interleave([[{}]] * 3)


@pytest.mark.parametrize(
    ("name", "answer", "wording_by", "slices"),
    [
        ("facts", "answer", "relation", ["relation"]),
        ("words", "word", "kind", ["kind"]),
        ("forms", "word", None, ["form", "control_form"]),
        ("japanese", "word", None, []),
    ],
)
def test_a_prior_gains_nothing_in_any_slice_or_wording(
    name: str, answer: str, wording_by: str | None, slices: list[str]
) -> None:
    wins: defaultdict[tuple[object, ...], Counter[str]] = defaultdict(Counter)
    for row, wording in with_wordings(name, wording_by):
        assert len(set(row["choices"])) == len(row["choices"]) > 1
        assert row[answer] in row["choices"]
        cell = wins[wording, *(row[column] for column in slices), *row["choices"]]
        cell.update({choice: int(choice == row[answer]) for choice in row["choices"]})
    assert all(len(set(cell.values())) == 1 for cell in wins.values())


def test_forms_controls_and_wordings_are_crossed_evenly() -> None:
    cells = Counter((row["form"], row["control_form"], n) for row, n in with_wordings("forms"))
    assert len(cells) == 4 * 3 * 4
    assert len(set(cells.values())) == 1


def test_the_article_fits_every_choice() -> None:
    rows = [row for row in read_rows(DATA_FOLDER / "words.jsonl") if row["article"]]
    assert rows
    assert [row["word"] for row in rows if row["word"][0] in "aeiou"] == []


@pytest.mark.parametrize(
    ("name", "main"), [("words", words.main), ("forms", forms.main), ("japanese", japanese.main)]
)
def test_the_builder_reproduces_the_file(
    name: str, main: Callable[[Sequence[str]], None], tmp_path: Path
) -> None:
    main(["--output", str(tmp_path / "rows.jsonl")])
    assert read_rows(tmp_path / "rows.jsonl") == read_rows(DATA_FOLDER / f"{name}.jsonl")
