"""CAGE's prompts, losses, decoding and analysis, against plain computations."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from harness.cage import analysis, classifier, explainer
from harness.cage.questions import Question
from harness.cage.training import length_grouped
from harness.scoring.checkpoint import wrap_model
from harness.scoring.options import ModelOptions
from tests.support import plain
from tests.support.models import build

QUESTIONS = [
    Question("a", "Where is ice?", ("pole", "desert", "oven"), (0,), {}, "The Pole is cold"),
    Question("b", "Where is sand?", ("pole", "desert", "oven"), (1,), {}, "not in an oven, surely"),
    Question("c", "What cannot fly at all?", ("bird", "stone"), (1,), {}, "heavy"),
]


def test_the_papers_prompts():
    asked = "Where is ice?, pole, desert, or oven?"
    assert explainer.prompt_text(QUESTIONS[0], None) == f"{asked} commonsense says"
    assert explainer.prompt_text(QUESTIONS[0], 2) == f"{asked} oven because"


@pytest.mark.parametrize("family", ["gpt2", "gemma2"])
def test_the_loss_covers_the_explanation_and_the_end_token_alone(family):
    model, tokenizer = build(family)
    writer = explainer.Explainer(wrap_model(model, tokenizer, ModelOptions()))
    passages = writer.passages(writer.prompts(QUESTIONS, None), [q.explanation for q in QUESTIONS])
    expected = sum(
        plain.causal(
            model,
            tokenizer.encode(explainer.prompt_text(q, None)),
            tokenizer.encode(f" {q.explanation}<|endoftext|>"),
        )
        for q in QUESTIONS
    )
    assert explainer.total_loss(model, passages).item() == pytest.approx(-expected, abs=1e-3)


def test_batched_writing_is_greedy_for_twenty_tokens_whatever_the_checkpoint_asks():
    model, tokenizer = build("gpt2")
    model.generation_config.update(do_sample=True, repetition_penalty=9.0)
    writer = explainer.Explainer(wrap_model(model, tokenizer, ModelOptions()))
    prompts = writer.prompts(QUESTIONS, None)
    for prompt, written in zip(prompts, writer.write(prompts, 8), strict=True):
        ids = list(prompt)
        for _ in range(20):
            ids.append(model(torch.tensor([ids])).logits[0, -1].argmax().item())
        assert written.split() == tokenizer.decode(ids[len(prompt) :]).split()


def test_truncation_never_cuts_the_choice():
    model, tokenizer = build("bert", head="AutoModelForMultipleChoice")
    long = Question("a", "why " * 99, ("the far north pole", "oven"), (0,), {}, "so " * 99)
    (problem,) = classifier.problems(
        wrap_model(model, tokenizer, ModelOptions()).vocabulary, [long], 20
    )
    texts = [tokenizer.decode(query.tokens) for query in problem.choices]
    assert problem.length == 20
    assert texts[0].endswith("so [SEP] the far north pole [SEP]")
    assert texts[1] == texts[0].replace("the far north pole", "oven")


@given(st.lists(st.integers(1, 50), min_size=1, max_size=300), st.integers(1, 9))
def test_an_epoch_has_each_example_once(lengths, size):
    batches = length_grouped(lengths, size, "seed")
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert max(map(len, batches)) <= size


def test_mentions_and_misleading_swaps():
    assert analysis.mentions(QUESTIONS, [0, 2, 0]) == pytest.approx(
        {"any": 2 / 3, "predicted": 2 / 3, "gold": 1 / 3}
    )
    assert analysis.misled(QUESTIONS[0], 0).explanation in (
        "The desert is cold",
        "The oven is cold",
    )
    assert analysis.misled(QUESTIONS[1], 0) is None


def test_simulatability_weighs_leaking_and_other_explanations_equally():
    guesses = {
        "explanation": [0, 0, 0, 0, 1, 1],
        "both": [0, 0, 0, 0, 0, 1],
        "question": [0, 1, 1, 1, 0, 0],
    }
    found, leaking = analysis.simulatability([0] * 6, guesses)
    assert (found.value, leaking) == pytest.approx(((0.75 - 0.5) / 2, 4 / 6))
