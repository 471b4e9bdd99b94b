"""`harness eval`, and the commands around it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.processes import finish, start
from tests.support.tasks import NEGATED, ROWS, read_samples, write_task


def test_the_files_of_a_run(cli, saved):
    rows = [row | {"size": len(row["choices"])} for row in ROWS]
    task = write_task(rows, slice_by="size", **NEGATED)
    model = ["--model", "hf", "--model_args", f"pretrained={saved('bert')}"]
    ran = cli("eval", "--tasks", task, *model, "--log-samples", "--batch_size", "auto")
    assert "Selected: probe" in ran.err
    assert "7/7 100%" in ran.out
    (path,) = Path("results/bert").glob("*.json")
    result, samples = json.loads(path.read_text()), read_samples("results")
    negated = [sample["conditions"]["negated"] for sample in samples]
    right = [c["choices"][c["logprobs"].index(max(c["logprobs"]))] in c["targets"] for c in negated]
    assert result["metrics"]["acc.negated"]["value"] == pytest.approx(sum(right) / 7, abs=1e-6)
    assert (result["schema_version"], result["model"]["name"]) == (1, "hf:bert")
    assert list(result["slices"]["size"]) == ["2", "3"]
    assert [sample["id"] for sample in samples] == list("0123456")
    assert list(json.loads(Path("results/leaderboard.json").read_text())["tasks"]) == ["probe"]


def test_only_an_identical_run_replaces_a_result(cli, saved):
    task = write_task(ROWS)
    for extra in ([], [], ["--limit", 3], ["--limit", 3, "--seed", 1], ["--num_fewshot", 1]):
        cli("eval", "--tasks", task, "--model", f"hf:{saved('gpt2')}", *extra)
    assert len(list(Path("results/gpt2").glob("*.json"))) == 4


def test_missing_data_skips_a_globbed_task_and_stops_a_named_one(cli, saved, monkeypatch):
    monkeypatch.delenv("HARNESS_DATA", raising=False)
    output = cli(
        "eval", "--tasks", "negation_l*,negation_ant*", "--model", saved("bert"), "--limit", 5
    ).out
    assert "negation_lama: not run." in output
    assert "negation_antonym (5 sampled)" in output
    for named in ("negation_lama", "tashiro2021"):
        assert (
            "$HARNESS_DATA/lama"
            in cli("eval", "--tasks", named, "--model", "./absent", status=1).err
        )


def test_one_models_failure_keeps_the_others_results(cli, saved):
    models = [word for m in (saved("bert"), "./absent", saved("t5")) for word in ("--model", m)]
    assert "./absent is neither" in cli("eval", "--tasks", write_task(ROWS), *models, status=1).err
    assert len(json.loads(Path("results/leaderboard.json").read_text())["tasks"]["probe"]) == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--tasks", "negation_word"], "Did you mean 'negation_words'"),
        (["--model_args", "dtpye=float16"], "Did you mean 'dtype'"),
        (["--model", "vllm:x"], "backend 'vllm' is not supported"),
        (["--output_path", "probe.yaml/results"], "Cannot write probe.yaml/results"),
    ],
)
def test_a_mistake_is_explained_before_the_model_loads(cli, words, message):
    error = cli("eval", "--tasks", write_task(ROWS), "--model", "./absent", *words, status=1).err
    assert message in error
    assert "absent" not in error


class RefusingHub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(401)
        self.send_header("X-Error-Code", "GatedRepo" if "gated" in self.path else "RepoNotFound")
        self.end_headers()

    do_GET = do_HEAD  # noqa: N815


def test_a_missing_or_gated_model_gets_one_sentence(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), RefusingHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        variables = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        words = ["eval", "--tasks", write_task(ROWS), "--model", "hf:own/gated", "hf:own/absent"]
        process = start("-m", "harness", *words, NO_PROXY="127.0.0.1", **variables)
        _, gated, absent = finish(process, succeeds=False).splitlines()
        hub.shutdown()
    assert gated.startswith("Error: own/gated is gated: accept its terms")
    assert absent.startswith("Error: own/absent is not a folder, and the Hub has no such model")


def test_a_damaged_result_is_reported_and_left_alone(cli, saved):
    Path("results/old").mkdir(parents=True)
    Path("results/old/x.json").write_text("{")
    assert "Left out" in cli("eval", "--tasks", write_task(ROWS), "--model", saved("gpt2")).err
    assert Path("results/old/x.json").read_text() == "{"


def test_validate_reports_every_problem_and_what_a_model_would_skip(cli, saved):
    rows = [ROWS[0] | {"answer": "x"}, ROWS[1], ROWS[2] | {"text": None}]
    error = cli("validate", write_task(rows), status=1).err
    assert "row 1: doc_to_target" in error
    assert "row 3: doc_to_text" in error
    task = write_task([ROWS[0], ROWS[0] | {"choices": ["blue", "Blue"]}])
    output = cli("validate", task, "--model", saved("bert")).out
    assert "1 would be skipped: right and wrong choices are the same tokens (items 1)" in output
    assert "[CLS] the sky is [MASK] today . [SEP]  =>  blue" in output


def test_new_never_replaces_a_file(cli):
    cli("new", "mine")
    Path("data/mine.csv").write_text("my rows")
    assert "exists already" in cli("new", "mine", status=1).err
    assert Path("data/mine.csv").read_text() == "my rows"


def test_authoring_commands_do_not_import_torch():
    script = (
        "import sys; from harness.cli import main\n"
        "assert not any(map(main, [['ls'], ['show', 'negation_words'], "
        "['validate', 'japanese']]))\n"
        "assert 'torch' not in sys.modules"
    )
    assert "japanese_negation: valid, 512 items" in finish(start("-c", script))
