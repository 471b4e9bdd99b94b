"""Data as people save it."""

import json
from pathlib import Path

import pyarrow as pa
import pytest
from pyarrow import parquet

from harness import HarnessError
from harness.tasks.task import load_task
from tests.support.tasks import write_task

CLEAN = 'text,right,wrong\n"Bond, or [MASK].",007,NA\nCafé is [MASK].,None,1.0\n'
ROWS = [
    {"text": "Bond, or [MASK].", "right": "007", "wrong": "NA"},
    {"text": "Café is [MASK].", "right": "None", "wrong": "1.0"},
]
EXPECTED = [((r["text"],), (r["right"], r["wrong"])) for r in ROWS]


def items(name, content=None, **keys):
    if content is not None:
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    keys |= {"doc_to_choice": ["{{ right }}", "{{ wrong }}"], "doc_to_target": "right"}
    task = load_task(write_task([], dataset_path=name, **keys))
    return [(item.texts, item.choices) for item in task.items]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", CLEAN),
        ("bom.csv", "\ufeff" + CLEAN),
        ("decomposed.csv", CLEAN.replace("é", "e\u0301")),
        ("crlf.csv", CLEAN.replace("\n", "\r\n")),
        ("blank_rows.CSV", "\n" + CLEAN.replace("\n", "\n,,\n\n")),
        ("spaces.csv", CLEAN.replace("text,right,", "text, right ,")),
        ("a.tsv", "\n".join("\t".join(cells) for cells in [ROWS[0], *(r.values() for r in ROWS)])),
        ("a.jsonl", "\ufeff" + "\r\n\r\n".join(map(json.dumps, ROWS))),
        ("a.json", json.dumps(ROWS, indent=1)),
        ("lines.json", "\n".join(map(json.dumps, ROWS))),
    ],
)
def test_every_form_gives_the_cells_as_written(name, content):
    assert items(name, content) == EXPECTED


def test_parquet_and_a_dataset_folder():
    Path("dataset").mkdir()
    parquet.write_table(pa.Table.from_pylist(ROWS), "dataset/test.parquet")
    assert items("dataset/test.parquet") == items("dataset", test_split="test") == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.csv",
            "text;right;wrong\nA [MASK];b;c\n",
            "row 1: the cells are separated by semicolons",
        ),
        ("a.csv", "My probe\n" + CLEAN, "title above the header"),
        ("a.csv", "My probe,,\n" + CLEAN, "title above the header"),
        ("a.csv", CLEAN.encode("cp1252"), "not UTF-8"),
        ("a.csv", CLEAN.encode("utf-16"), "not UTF-8"),
        ("a.csv", CLEAN.replace('"', ""), "row 2 has 4 cells"),
        ("a.csv", CLEAN.replace(",NA", ","), "row 2: doc_to_choice: the field 'wrong' is null"),
        ("a.csv", CLEAN.replace("wrong", "Wrong"), "no column 'wrong'. Did you mean 'Wrong'"),
        ("a.jsonl", '{"a": 1}\n\n{"a": \n', "row 3: not valid JSON"),
        ("a.xlsx", "PK", "unknown data format"),
        ("a.csv", "", "has no rows"),
    ],
)
def test_an_ambiguous_file_names_the_cause(name, content, message):
    with pytest.raises(HarnessError, match=message):
        items(name, content)


def test_a_declared_delimiter():
    content = "text;right;wrong\nBond, or [MASK].;007;NA\n"
    assert items("a.csv", content, dataset_kwargs={"delimiter": ";"}) == EXPECTED[:1]
