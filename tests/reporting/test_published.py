"""What the repository publishes follows from its results, and stays readable."""

import json

import jsonschema
import pytest
from ruamel.yaml import YAML

from harness.cli.schemas import json_schema
from harness.reporting.leaderboard import Leaderboard
from harness.reporting.result import Result
from harness.reporting.storage import read_results
from tests.support.tasks import ROOT
from tools.published import generated_files

BOARD = ROOT / "leaderboard"


def test_generated_files_are_up_to_date():
    stale = [
        p.name for p, text in generated_files().items() if p.read_text(encoding="utf-8") != text
    ]
    assert not stale, "run `make published`"


@pytest.mark.parametrize("folder", [BOARD, ROOT / "tests/reporting/format_1"])
def test_stored_results_open_whole(folder):
    """format_1 is never written again: it stands for what users have stored."""
    stored = json.loads((folder / "leaderboard.json").read_bytes())
    assert Leaderboard.model_validate(stored).model_dump(mode="json") == stored
    for file in read_results([folder]):
        stored = json.loads(file.path.read_bytes())
        assert Result.model_validate(stored).model_dump(mode="json") == stored
        assert len(file.outcomes.ids) == stored["items"]["total"]


def test_the_board_is_small_and_has_no_texts_of_data_that_is_not_ours(published):
    assert sum(path.stat().st_size for path in BOARD.rglob("*")) < 10_000_000
    assert not any(file.outcomes.texts for file in published if file.result.data_licences)


def test_files_fit_their_json_schemas(published):
    jsonschema.validate(json.loads(published[0].path.read_bytes()), json_schema("result"))
    jsonschema.validate(
        json.loads((BOARD / "leaderboard.json").read_bytes()), json_schema("leaderboard")
    )
    for name, folder in {"task": "tasks", "recipe": "recipes"}.items():
        validator = jsonschema.Draft202012Validator(json_schema(name))
        for path in (ROOT / folder).rglob("*.yaml"):
            validator.validate(YAML(typ="safe").load(path))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"task": "mine", "include": "x", "slise_by": "x"}, json_schema("task"))


def test_the_report_puts_measured_figures_beside_the_papers(cli, published):
    result = next(
        f.result
        for f in published
        if f.result.model.name.endswith("roberta-large")
        and f.result.task == "negation_lama_context_really"
    )
    markdown = cli("report", BOARD).out
    line = next(x for x in markdown.splitlines() if x.startswith("| roberta-large | 100"))
    assert line.split(" | ")[4].startswith(f"{result.metrics['negation_effect'].value:.3f} ±")
    assert line.split(" | ")[4].endswith("(0.376)")
    assert all(f"Table {number}:" in markdown for number in (2, 3, 5, 6))
    assert cli("report", BOARD, "--format", "latex").out.count(r"\begin{tabular}") == 4
