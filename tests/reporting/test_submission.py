"""The published board: what it takes in, and what it gives out."""

import csv
import io
import json
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from harness.reporting.leaderboard import rewrite_leaderboard
from harness.reporting.tables import Table


def edit(path, keys, value):
    content = node = json.loads(path.read_text())
    *parents, last = keys.split(".")
    for key in parents:
        node = node[key]
    node[last] = value
    path.write_text(json.dumps(content))


def test_a_whole_run_is_added_ranked_and_checked(cli, submit):
    paths = submit()
    submit("hf:large", "roberta-large")
    cli("leaderboard", "add", "results")
    assert "All 8 results" in cli("leaderboard", "check").out
    rows = json.loads(Path("leaderboard/leaderboard.json").read_text())["benchmarks"]["core"][
        "rows"
    ]
    assert [(row["rank"], row["model"]) for row in rows] == [(1, "hf:large"), (2, "hf:mine")]
    scores = [json.loads(path.read_text())["metrics"]["negation_score"]["value"] for path in paths]
    assert rows[1]["score"]["value"] == pytest.approx(sum(scores) / 4, abs=1e-5)


@pytest.mark.parametrize(
    ("keys", "value", "reason"),
    [
        ("settings.limit", 10, "a partial run"),
        ("task_version", 2, "it ran version 2"),
        ("items.hash", "0123", "another item set"),
        ("task_hash", "0123", "an edited"),
        ("task", "mine", "in no benchmark"),
        ("metrics.negation_score.value", 0.9, "do not follow from the per-item outcomes"),
        ("schema_version", 2, "newer format"),
    ],
)
def test_a_refusal_says_why_and_adds_nothing(cli, submit, keys, value, reason):
    edit(submit()[0], keys, value)
    assert reason in cli("leaderboard", "add", "results", status=1).err
    assert not Path("leaderboard").exists()


def test_a_missing_task_means_no_benchmark_score(cli, submit):
    submit()[0].unlink()
    leaderboard = rewrite_leaderboard(Path("results"), pytest.fail)
    assert not leaderboard.benchmarks
    assert len(leaderboard.incomplete["core"][0].lacks) == 1
    assert "core also needs" in cli("leaderboard", "add", "results", status=1).err


@pytest.mark.parametrize(
    ("pattern", "keys"),
    [
        ("leaderboard.json", "benchmarks.core.rows"),
        ("*/*.json", "metrics.pair_acc.groups_left_out"),
    ],
)
def test_the_check_finds_an_edit(cli, submit, pattern, keys):
    cli("leaderboard", "add", *submit())
    edit(next(Path("leaderboard").glob(pattern)), keys, [] if "rows" in keys else ["x"])
    assert "follow from" in cli("leaderboard", "check", status=1).err


def test_names_stay_text_in_exports(cli, submit):
    cli("leaderboard", "add", *submit("=1+1"), *submit("<script>|x", "roberta-large"))
    rows = list(csv.DictReader(io.StringIO(cli("leaderboard", "export", "--format", "csv").out)))
    assert [row["model"] for row in rows] == ["<script>|x", "'=1+1"]
    assert r"\<script\>\|x" in cli("leaderboard", "export").out
    card = YAML().load(
        cli("leaderboard", "export", "--format", "model-index", "--model", "=1+1").out
    )
    (entry,) = card["model-index"]
    assert (entry["name"], len(entry["results"])) == ("=1+1", 4)
    assert r"\textbackslash{}input\{x\} 5\% a\_b" in Table(["a"], [[r"\input{x} 5% a_b"]]).latex()


def test_compare_gives_the_difference_of_the_two_scores(cli, submit):
    submit("hf:small")
    submit("hf:large", "roberta-large")
    large, small = rewrite_leaderboard(Path("results"), pytest.fail).benchmarks["core"].rows
    output = cli("compare", "large", "small").out
    line = next(line for line in output.splitlines() if line.startswith("core")).split()
    assert float(line[4]) == pytest.approx(large.score.value - small.score.value, abs=1e-3)
    assert "<0.0001" in line
    assert "the largest differences in negation_score" in output
