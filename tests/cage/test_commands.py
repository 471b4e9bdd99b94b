"""`harness cage`, on tiny models."""

import json
from pathlib import Path

import pytest
import torch
from transformers import AutoModelForMultipleChoice

from harness.cage import training
from harness.cage.recipe import find_recipe, load_recipe
from tests.support.models import save
from tests.support.processes import TWO_PROCESSES, finish, start
from tests.support.tasks import ROWS, row, write_task

IN_SMALL_PASSES = """
import sys
from harness import cli
from harness.cage import training
training.PASS_TOKENS["cpu"] = 300
sys.exit(cli.main(sys.argv[1:]))
"""


def weights(folder):
    return AutoModelForMultipleChoice.from_pretrained(folder).state_dict()


def explanations(folder):
    files = sorted(Path(folder).glob("*.jsonl"))
    return [json.loads(x)["explanation"] for file in files for x in file.read_text().splitlines()]


def test_a_recipe_runs_every_stage_and_then_skips_them(cli, quiz, saved):
    recipe = {
        "task": str(quiz()),
        "explainer": {"model": str(saved("gpt2")), "batch_size": 12, "checkpoints": 2},
        "classifier": {"model": str(saved("bert"))},
        "transfer": [{"task": str(write_task(ROWS))}],
        "published": {"baseline": 0.638},
    }
    Path("mine.yaml").write_text(json.dumps(recipe))
    assert "0.638" in cli("cage", "run", "mine.yaml").out
    report = Path("runs/mine/report.json").read_text()
    accuracy = json.loads(report)["accuracy"]
    sizes = {title: [r["accuracy"]["n"] for r in rows] for title, rows in accuracy.items()}
    assert list(sizes.values()) == [[12] * 5, [6] * 5, [3] * 2]
    baseline, *others = accuracy["quiz"]
    for other in others:
        gain = other["accuracy"]["value"] - baseline["accuracy"]["value"]
        assert other["gain"]["value"] == pytest.approx(gain, abs=1e-5)
    assert json.loads(report)["explanations"]["human"]["mentions"]["gold"] == 1
    assert cli("cage", "run", "mine.yaml").out.count("finished already") == 14
    assert Path("runs/mine/report.json").read_text() == report

    typed = ["cage", "explain", "--question", "Which?", "--choices", "red", "blue"]
    explainer = ["--model", "runs/mine/explainer-rationalization"]
    assert "Add --classifier" in cli(*typed, *explainer, status=1).err
    output = cli(*typed, *explainer, "--classifier", "runs/mine/classifier-baseline").out
    assert output.startswith(("red because", "blue because"))


def test_shuffling_the_dev_labels_changes_no_explanation(cli, quiz, saved, tmp_path):
    found = []
    for shift in (0, 1):
        task, out = ["--task", quiz(shift)], tmp_path / str(shift)
        cli("cage", "train-classifier", *task, "--model", saved("bert"), "--output_path", out / "c")
        mode = ["--mode", "rationalization", "--model", saved("gpt2")]
        cli("cage", "train-explainer", *task, *mode, "--output_path", out / "e")
        models = ["--model", out / "e", "--classifier", out / "c"]
        cli("cage", "explain", *task, *models, "--output_path", out / "x")
        found.append(explanations(out / "x"))
    assert found[0] == found[1]
    assert len(set(found[0])) > 20
    generated = ["--model", saved("bert"), "--explanations", tmp_path / "0/x"]
    assert (
        "another text, choices or answer"
        in cli("cage", "train-classifier", *task, *generated, status=1).err
    )
    assert not Path("runs").exists()


@pytest.mark.parametrize(("right", "wrong"), [("red", "blue"), ("blue", "red")])
def test_a_classifier_learns_and_human_explanations_make_an_oracle(cli, saved, right, wrong):
    orders = [right, wrong], [wrong, right]
    rows = [row(f"Box {n}?", *orders[n % 2], answer=right, why="so") for n in range(20)]
    write_task(rows, "box_open_ended", doc_to_segments=["text", "why"])
    words = ["--task", write_task(rows, "box"), "--model", saved("bert"), "--explanations", "human"]
    cli("cage", "train-classifier", *words, "--epochs", 40, "--learning_rate", 0.005)
    (path,) = Path("runs/classifier-human/results").glob("*/*.json")
    result = json.loads(path.read_text())
    assert (result["oracle"], result["metrics"]["acc"]["value"]) == (True, 1)


def test_interrupted_training_goes_on_to_the_same_weights(cli, quiz, saved, monkeypatch):
    words = [
        "cage",
        "train-classifier",
        "--task",
        quiz(),
        "--model",
        saved("bert"),
        "--batch_size",
        6,
    ]
    cli(*words, "--output_path", "whole")
    backward, calls = training._backward, []

    def interrupted(*arguments):
        calls.append(1)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return backward(*arguments)

    monkeypatch.setattr(training, "SAVE_SECONDS", 0)
    monkeypatch.setattr(training, "_backward", interrupted)
    cli(*words, "--output_path", "resumed", status=130)
    cli(*words, "--output_path", "resumed")
    assert len(calls) == 6
    torch.testing.assert_close(weights("resumed"), weights("whole"), atol=0, rtol=0)
    assert "other settings" in cli(*words, "--output_path", "whole", "--epochs", 2, status=1).err
    assert "holds other files" in cli(*words, "--output_path", ".", status=1).err


def test_two_processes_and_several_passes_train_as_one(quiz, tmp_path):
    still = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}
    model = save("bert", tmp_path / "bert", head="AutoModelForMultipleChoice", **still)
    words = ["cage", "train-classifier", "--task", quiz(), "--model", model]
    words += ["--batch_size", 29, "--epochs", 2, "--precision", "no", "--output_path"]
    Path("in_passes.py").write_text(IN_SMALL_PASSES)
    two = start(*TWO_PROCESSES, "in_passes.py", *words, "two")
    for process in [start("-m", "harness", *words, "one"), two]:
        finish(process)
    name = "bert.encoder.layer.0.output.dense.weight"
    one, two, before = (weights(folder)[name] for folder in ("one", "two", model))
    assert (one - two).norm() < 0.01 * (one - before).norm()


def test_bad_data_and_models_are_refused_before_training(cli, quiz, saved):
    task = ["--task", quiz()]
    assert (
        "is a causal LM"
        in cli("cage", "train-explainer", *task, "--model", saved("bert"), status=1).err
    )
    assert (
        "cannot take"
        in cli("cage", "train-classifier", *task, "--model", saved("gpt2"), status=1).err
    )
    bare = ["--task", write_task(ROWS), "--model", saved("gpt2")]
    assert "no human explanations" in cli("cage", "train-explainer", *bare, status=1).err
    Path("dev.jsonl").write_text(Path("train.jsonl").read_text())
    assert (
        "only questions that are tested"
        in cli("cage", "train-classifier", *task, "--model", saved("bert"), status=1).err
    )
    Path("r.yaml").write_text("explainer: {model: x, epoch: 2}\nclassifier: {model: y}")
    assert (
        "r.yaml, line 1: unknown key 'epoch'. Did you mean 'epochs'"
        in cli("cage", "run", "r.yaml", status=1).err
    )
    assert not Path("runs").exists()


def test_the_papers_recipe_has_the_papers_settings():
    paper, *_ = (load_recipe(find_recipe(name)) for name in ("paper", "cpu", "smoke"))
    assert (paper.explainer.learning_rate, paper.classifier.learning_rate) == (1e-6, 1e-5)
