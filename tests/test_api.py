"""`harness.evaluate`."""

import gc

import pytest
import torch

import harness
from tests.support.models import build, tiny
from tests.support.tasks import ROWS, logprobs, run, write_task


def state(model):
    hooks = [
        (m, m.training, dict(m._forward_hooks), dict(m._forward_pre_hooks)) for m in model.modules()
    ]
    weights = [(p.data_ptr(), p.requires_grad, p.sum().item()) for p in model.parameters()]
    settings = torch.is_grad_enabled(), gc.get_threshold(), torch.get_rng_state().tolist()
    return hooks, weights, model.config.to_dict(), settings


@pytest.mark.parametrize("family", ["gpt2", "albert", "t5"])
def test_a_model_in_training_is_left_as_it_was_found(family):
    model, tokenizer = build(family)
    task = write_task(ROWS)
    expected = logprobs(run(task, model, tokenizer)[1])
    model.train().get_input_embeddings().eval()
    model.register_forward_hook(lambda *_: None)
    before = state(model)
    with torch.autocast("cpu"):
        assert logprobs(run(task, model, tokenizer)[1]) == pytest.approx(expected, abs=1e-4)
    assert state(model) == before

    ids = torch.tensor([[5, 6, 7]])
    model(ids, labels=ids).loss.backward()
    torch.optim.SGD(model.parameters(), 0.5).step()
    assert logprobs(run(task, model, tokenizer)[1]) != pytest.approx(expected, abs=1e-2)


def test_results_are_typed_and_convert_to_a_dataframe(tmp_path):
    found = harness.evaluate("negation_words", *tiny("gpt2"), limit=8)
    assert isinstance(found["negation_words"], harness.Result)
    frame = found.to_dataframe().set_index("metric")
    assert frame.loc["pair_acc", "value"] == found["negation_words"].metrics["pair_acc"].value
    assert set(found.to_dataframe(slices=True)["slice"].dropna()) == {"kind", "wording"}
    assert not list(tmp_path.iterdir())


def test_a_loaded_model_needs_a_tokenizer_and_a_head():
    with pytest.raises(harness.HarnessError, match="needs its tokenizer"):
        harness.evaluate(write_task(ROWS), tiny("bert")[0])
    with pytest.raises(harness.HarnessError, match="no language-model head"):
        harness.evaluate(write_task(ROWS), *build("bert", head="AutoModel"))
