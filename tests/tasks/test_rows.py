"""Rows to items: targets, faults, samples and examples."""

from collections import Counter

import pytest

from harness import HarnessError
from harness.tasks.items import Sample
from harness.tasks.task import load_task
from tests.support.tasks import NEGATED, ROWS, row, write_task


def answers(rows, **keys):
    return [item.answers(0) for item in load_task(write_task(rows, **keys)).items]


@pytest.mark.parametrize(
    ("choices", "target", "right"),
    [
        (["1940", "1941"], 1941, ["1941"]),
        (["1", "0"], "0", ["0"]),
        (["1", "0"], 0, ["1"]),
        (["a", "b"], "1", ["b"]),
        (["a", "b", "c"], ["a", "c"], ["a", "c"]),
        (["a", "b", "c"], [0, 1], ["a", "b"]),
    ],
)
def test_a_target_is_text_or_an_index(choices, target, right):
    assert answers([row("x", *choices, answer=target)]) == [right]


def test_text_or_index_is_decided_once_for_the_task():
    rows = [
        row("x", "1", "7", answer=1),
        row("y", "5", "9", answer=9),
        row("z", "4", "6", answer=4),
    ]
    assert answers(rows) == [["1"], ["9"], ["4"]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": "No blank."}, "doc_to_text: the text has no blank"),
        ({"text": "[MASK] [MASK]"}, "doc_to_text: the text has 2 blanks"),
        ({"choices": []}, "doc_to_choice: there are 0 choices"),
        ({"choices": ["blue", None]}, "doc_to_choice: the choice None is null"),
        ({"text": None}, "doc_to_text: the field 'text' is null"),
        ({"answer": "purple"}, "doc_to_target: 'purple' is not one of the choices"),
    ],
)
def test_a_faulty_row_is_named_before_any_model_loads(cli, change, message):
    task = write_task([ROWS[0]] * 199 + [ROWS[0] | change])
    error = cli("eval", "--tasks", task, "--model", "./absent", status=1).err
    assert f"probe.jsonl, row 200: {message}" in error


def test_equal_affirmative_and_negated_texts_are_an_error():
    with pytest.raises(HarnessError, match="affirmative and negated texts are the same"):
        load_task(write_task(ROWS, doc_to_text={"affirmative": "text", "negated": "{{ text }} "}))


def test_two_true_answers_are_both_right_and_both_wrong_when_negated():
    facts = [("Peru", "Chile"), ("Peru", "Brazil"), ("Spain", "France")]
    rows = [{"text": f"{subject} borders [MASK].", "object": other} for subject, other in facts]
    columns = {"choices": {"collect": "object"}, "answer": {"collect": "object", "by": "text"}}
    item = load_task(write_task(rows, columns=columns, **NEGATED), Sample()).items[0]
    assert (item.answers(0), item.answers(1)) == (["Brazil", "Chile"], ["France"])


def test_a_limit_spreads_over_groups_and_keeps_every_choice():
    rows = [{"text": f"{n} [MASK]", "answer": f"a{n}", "kind": min(n // 5, 2)} for n in range(100)]
    task = write_task(rows, columns={"choices": {"collect": "answer"}}, group_by="kind")
    six, nine, other = (load_task(task, s).items for s in (Sample(6), Sample(9), Sample(6, seed=1)))
    assert Counter(item.group for item in six) == {"0": 2, "1": 2, "2": 2}
    assert len(six[0].choices) == 100
    assert {item.id for item in six} < {item.id for item in nine}
    assert {item.id for item in six} != {item.id for item in other}


def test_examples_are_seeded_per_item_and_never_the_item_itself():
    def examples(rows, **sample):
        items = load_task(write_task(rows), Sample(num_fewshot=3, **sample)).items
        return {item.texts[0]: item.examples for item in items}

    found = examples(ROWS)
    assert all(
        text not in [e.text for e in shown] and len(set(shown)) == 3
        for text, shown in found.items()
    )
    assert examples(ROWS[::-1]) == found != examples(ROWS, seed=1)
    assert examples(ROWS, limit=2).items() <= found.items()


def test_the_items_hash_ignores_row_order_and_nothing_else():
    variants = ROWS, ROWS[::-1], [*ROWS[:-1], ROWS[-1] | {"answer": "hot"}]
    same, reordered, changed = (load_task(write_task(rows)).items_hash for rows in variants)
    assert same == reordered != changed


def test_a_join_matches_by_value_and_refuses_a_gap():
    write_task([{"key": 2, "why": "two"}, {"key": 1, "why": "one"}], "reasons")
    keys = {"join": {"data_files": "reasons.jsonl", "on": "key"}, "description": "why"}
    items = load_task(write_task([ROWS[0] | {"key": 1}, ROWS[1] | {"key": 2}], **keys)).items
    assert [item.description for item in items] == ["one", "two"]
    with pytest.raises(HarnessError, match="row 1: join: no joined row has the key 3"):
        load_task(write_task([ROWS[0] | {"key": 3}], **keys))
