"""Odd models and odd numbers."""

import pytest
import torch

import harness
from harness.scoring import runner
from tests.support import plain
from tests.support.models import BERT, build, save, tiny
from tests.support.tasks import NEGATED, ROWS, logprobs, row, run, write_task

METRICS = [{"metric": name} for name in ("acc", "mrr", "agreement", "spearman", "top_true")]


def test_a_checkpoint_without_a_head_is_refused(tmp_path):
    folder = save("bert", tmp_path / "headless", head="AutoModel")
    with pytest.raises(harness.HarnessError, match=r"lacks weights.*cls\.predictions"):
        run(write_task(ROWS), folder)


def test_bert_with_an_unused_pooler_loads(tmp_path):
    folder = save("bert", tmp_path / "stock", head="AutoModelForPreTraining")
    assert run(write_task(ROWS), folder)[0].model.kind == "masked"


def test_the_kind_comes_from_the_checkpoint_and_no_path_is_recorded(tmp_path):
    result, _ = run(write_task(ROWS), save("gpt2", tmp_path / "robert"))
    assert (result.model.name, result.model.kind) == ("hf:robert", "causal")
    assert str(tmp_path) not in result.model_dump_json()


def test_constant_logits_score_chance_and_have_no_rho():
    model, tokenizer = build("gpt2")
    model.lm_head.weight.data.zero_()
    task = write_task([ROWS[0], ROWS[2]], output_type="fill_mask", metric_list=METRICS, **NEGATED)
    metrics = run(task, model, tokenizer)[0].metrics
    assert metrics["acc.affirmative"].value == pytest.approx(1 / 3, abs=1e-6)
    assert metrics["mrr.affirmative"].value == pytest.approx((1 + 1 / 2 + 1 / 3) / 3, abs=1e-6)
    assert metrics["top_true.affirmative"].value == pytest.approx(1 / len(tokenizer), abs=1e-6)
    assert (metrics["spearman"].value, metrics["spearman"].undefined) == (None, 2)


def test_half_precision_is_normalised_and_summed_in_float32():
    model, tokenizer = build("gpt2")
    model.to(torch.bfloat16)
    scores = torch.tensor(logprobs(run(write_task(ROWS), model, tokenizer)[1]))
    expected = [plain.score(model, tokenizer, r["text"], c) for r in ROWS for c in r["choices"]]
    assert scores.tolist() == pytest.approx(expected, abs=0.5)
    assert (scores != scores.bfloat16().float()).all()


def test_a_group_without_a_score_is_named_and_never_zero():
    rows = [ROWS[0] | {"kind": "short"}, row("A [MASK].", "souvenir", "key", kind="long")]
    keys = {"output_type": "fill_mask", "group_by": "kind", "slice_by": "kind"}
    result, _ = run(write_task(rows, **keys), *tiny("bert"))
    assert result.metrics["acc"].groups_left_out == ["long"]
    assert result.slices["kind"]["long"]["acc"].value is None
    assert run(write_task(rows[1:], **keys), *tiny("bert"))[0].metrics["acc"].value is None


@pytest.mark.parametrize("output_type", ["fill_mask", "multiple_choice"])
def test_nan_names_the_item(output_type):
    model, tokenizer = build("gpt2", tie_word_embeddings=False)
    model.transformer.wte.weight.data[tokenizer.encode(" grass")] = torch.nan
    with pytest.raises(harness.HarnessError, match="NaN for item 2 of probe"):
        run(write_task(ROWS, output_type=output_type), model, tokenizer)


def test_a_multiple_choice_head_reads_segments_and_choice():
    model, tokenizer = build("bert", head="AutoModelForMultipleChoice")
    rows = [row("Where is Paris?", "in France", "Peru", why="It is French.")]
    result, samples = run(write_task(rows, doc_to_segments=["text", "why"]), model, tokenizer)
    pairs = [("Where is Paris? [SEP] It is French.", choice) for choice in rows[0]["choices"]]
    inputs = {k: v[None] for k, v in tokenizer(pairs, padding=True, return_tensors="pt").items()}
    assert result.model.kind == "classifier"
    assert logprobs(samples) == pytest.approx(
        model(**inputs).logits[0].log_softmax(0).tolist(), abs=1e-4
    )


def test_batches_shrink_when_memory_runs_out(monkeypatch):
    task, real = write_task(ROWS), runner.Pass
    expected = logprobs(run(task, *tiny("gpt2"))[1])

    def limited(most):
        def forward(model, kind, queries, path):
            if len(queries) > most:
                raise torch.OutOfMemoryError("CUDA out of memory.")
            return real(model, kind, queries, path)

        return forward

    monkeypatch.setattr(runner, "Pass", limited(2))
    assert logprobs(run(task, *tiny("gpt2"))[1]) == pytest.approx(expected, abs=1e-3)
    monkeypatch.setattr(runner, "Pass", limited(0))
    with pytest.raises(harness.HarnessError, match="out of memory on one prompt"):
        run(task, *tiny("gpt2"))


@pytest.mark.parametrize("model_args", ["parallelize=true", "kernel=default", f"tokenizer={BERT}"])
def test_options_that_must_not_change_scores(saved, model_args):
    task = write_task(ROWS)
    found = run(task, saved("bert"), model_args=model_args, device="cpu", cache=False)[1]
    assert logprobs(found) == pytest.approx(logprobs(run(task, *tiny("bert"))[1]), abs=1e-3)


def test_remote_code_does_not_run_unless_trusted(tmp_path):
    folder = tmp_path / "custom"
    folder.mkdir()
    (folder / "config.json").write_text(
        '{"model_type": "own", "auto_map": {"AutoConfig": "own.C"}}'
    )
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(harness.HarnessError, match="trust_remote_code=true"):
        run(write_task(ROWS), folder)
    assert not (tmp_path / "ran").exists()
