"""The tuned path gives the scores of a plain, one-at-a-time computation."""

import random
import tempfile

import accelerate
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM

from harness.scoring.checkpoint import wrap_model
from harness.scoring.options import ModelOptions
from harness.scoring.runner import Runner
from tests.support import plain
from tests.support.models import FAMILIES, GPT2, ROBERTA, build, tiny, tokenizer_of
from tests.support.tasks import NEGATED, ROWS, logprobs, row, run, write_task

LONG_CHOICES = [
    row("She lost the [MASK] there.", "souvenir", "key", "old grey umbrella"),
    row("[MASK] can fly.", "Hummingbirds", "Most cats"),
]
QUESTIONS = [row("Question: Where is Paris? Answer:", "in France", "in Peru", "nowhere")]


def assert_plain(model, tokenizer, rows, output_type, keys, **options):
    result, samples = run(
        write_task(rows, output_type=output_type, **keys), model, tokenizer, **options
    )
    assert result.items.scored == len(rows)
    expected = [
        plain.score(model, tokenizer, found["text"], choice, output_type)
        for sample in samples
        for found in sample["conditions"].values()
        for choice in found["choices"]
    ]
    assert logprobs(samples) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("family", FAMILIES)
def test_every_architecture(family):
    assert_plain(*tiny(family), ROWS, "fill_mask", NEGATED)
    assert_plain(*tiny(family), ROWS[:3] + LONG_CHOICES, "multiple_choice", NEGATED)
    assert_plain(*tiny(family), QUESTIONS, "multiple_choice", {})


@pytest.mark.parametrize(
    ("name", "auto"), [(GPT2, AutoModelForCausalLM), (ROBERTA, AutoModelForMaskedLM)]
)
def test_real_models(name, auto):
    model = auto.from_pretrained(name).eval()
    assert_plain(model, tokenizer_of(name), ROWS[2:6], "fill_mask", NEGATED)
    assert_plain(model, tokenizer_of(name), LONG_CHOICES, "multiple_choice", {})


@pytest.mark.parametrize(
    "name", ["google-bert/bert-base-multilingual-cased", "FacebookAI/xlm-roberta-base"]
)
def test_japanese_has_no_spaces_added(name):
    model, tokenizer = build("bert", tokenizer_of(name))
    rows = [
        row("日本の首都は[MASK]です。", "東京", "大阪"),
        row("彼の趣味は[MASK]です。", "写真", "音楽"),
    ]
    assert_plain(model, tokenizer, rows, "multiple_choice", {})
    result, _ = run("japanese_negation", model, tokenizer, limit=8)
    assert result.items.scored == 8


@pytest.mark.parametrize(
    ("family", "packed"),
    [("gpt2", True), ("llama", True), ("bert", True), ("roberta", True), ("albert", True)]
    + [("t5", True)]
    + [(family, False) for family in ("bloom", "falcon", "mamba", "deberta-v2")],
)
def test_packing_is_on_where_it_is_right_and_off_elsewhere(family, packed):
    path = Runner(wrap_model(*tiny(family), ModelOptions())).path
    assert (path.packed, path.cut_head) == (packed, True)
    assert (path.share_first_layer, path.grouped_keys, bool(path.fused)) == (packed,) * 3


@pytest.mark.parametrize("kernel", ["default", "onednn"])
@pytest.mark.parametrize("family", ["gpt2", "llama", "bert", "albert", "t5"])
def test_each_kernel_applies_the_activation(family, kernel):
    assert_plain(*tiny(family), ROWS, "fill_mask", NEGATED, model_args=f"kernel={kernel}")


def test_half_precision_keeps_the_shortcuts_where_logits_are_large():
    model = AutoModelForCausalLM.from_pretrained(GPT2, dtype="bfloat16")
    model.lm_head.register_forward_hook(lambda _, __, logits: logits - 100)
    assert Runner(wrap_model(model, tokenizer_of(GPT2), ModelOptions())).path.packed


@pytest.mark.parametrize("family", ["bloom", "falcon", "mamba", "deberta-v2"])
def test_half_precision_lets_no_wrong_shortcut_through(family):
    model, tokenizer = build(family)
    assert not Runner(wrap_model(model.bfloat16(), tokenizer, ModelOptions())).path.packed


def test_weights_that_come_and_go_are_not_mistaken_for_each_other(tmp_path):
    model, tokenizer = build("llama")
    task = write_task(ROWS, **NEGATED)
    expected = logprobs(run(task, model, tokenizer)[1])
    for number, layer in enumerate(model.model.layers):
        accelerate.disk_offload(layer, tmp_path / str(number), torch.device("cpu"))
    _, samples = run(task, model, tokenizer, model_args="kernel=onednn", batch_size=2)
    assert logprobs(samples) == pytest.approx(expected, abs=1e-3)


def test_a_hook_between_a_layer_and_its_activation_is_obeyed():
    model, tokenizer = build("bert")
    dense = model.bert.encoder.layer[0].intermediate.dense
    dense.register_forward_hook(lambda _, __, output: output.sub_(1))
    assert_plain(model, tokenizer, ROWS, "fill_mask", NEGATED)


@pytest.mark.parametrize("family", ["gpt2", "llama", "roberta", "t5"])
def test_long_prompts_beside_short_ones(family):
    words = ["one", "two", "three", "four", "five", "six"]
    long = [
        row(" ".join(random.Random(seed).choices(words, k=count)) + " is [MASK].", "red", "blue")
        for seed, count in [(0, 70), (0, 150), (0, 170), (1, 260)]
    ]
    assert_plain(*tiny(family), [*long, ROWS[0]], "fill_mask", NEGATED)


@pytest.mark.parametrize("family", ["gpt2", "bert", "t5"])
def test_a_row_longer_than_the_position_table(family):
    model, tokenizer = build(family, max_position_embeddings=32)
    assert_plain(model, tokenizer, ROWS, "multiple_choice", NEGATED)


@pytest.mark.parametrize("family", ["gpt2", "bert", "t5"])
@settings(max_examples=4)
@given(seed=st.integers(0, 999), batch_size=st.sampled_from([None, 1, 2, 5]))
def test_batch_size_and_the_order_of_rows_and_choices_change_nothing(family, seed, batch_size):
    def scores(rows, **options):
        with tempfile.TemporaryDirectory() as folder:
            result, samples = run(
                write_task(rows, folder=folder, **NEGATED), *tiny(family), **options
            )
        found = [found for sample in samples for found in sample["conditions"].values()]
        pairs = (
            (f["text"], *pair)
            for f in found
            for pair in zip(f["choices"], f["logprobs"], strict=True)
        )
        return {(t, c): x for t, c, x in pairs} | {k: e.value for k, e in result.metrics.items()}

    draw, rows = random.Random(seed), ROWS + LONG_CHOICES
    shuffled = [r | {"choices": draw.sample(r["choices"], len(r["choices"]))} for r in rows]
    draw.shuffle(shuffled)
    assert scores(shuffled, batch_size=batch_size) == pytest.approx(scores(rows), abs=1e-3)
