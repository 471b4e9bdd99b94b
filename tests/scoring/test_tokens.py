"""What is fed to the model, and what is read from it."""

import pytest
from transformers import AutoTokenizer

from harness.scoring.encoded import Skip
from tests.support import plain
from tests.support.models import CHAT, GPT2, build, tiny, tokenizer_of
from tests.support.tasks import NEGATED, ROWS, encode, logprobs, row, run, write_task


def fill(rows, **keys):
    return write_task(rows, output_type="fill_mask", **keys)


def test_one_token_is_decided_in_place():
    model, tokenizer = tiny("roberta")
    rows = [
        row("She lives in [MASK].", "Paris", "London"),
        row("[MASK] is big.", "Paris", "London"),
    ]
    read = [e.queries[0][0].target_ids[0] for e in encode(fill(rows), model, tokenizer)]
    assert tokenizer.convert_ids_to_tokens(read) == ["ĠParis", "Paris"]


def test_a_token_across_the_join_moves_the_boundary_for_all_choices():
    model, tokenizer = tiny("gpt2")
    task = write_task([row("Birds can", "not fly", " fly")], target_delimiter="")
    context = tokenizer.encode("Birds")
    expected = [
        plain.causal(model, context, tokenizer.encode(t)) for t in (" cannot fly", " can fly")
    ]
    assert logprobs(run(task, model, tokenizer)[1]) == pytest.approx(expected, abs=1e-3)


def test_fill_mask_drops_and_counts_choices_of_several_tokens():
    text = "She lost the [MASK]."
    rows = [
        row(text, "key", "souvenir", "book"),
        row(text, "souvenir", "key"),
        row(text, "key", "souvenir"),
    ]
    result, (sample,) = run(fill(rows), *tiny("bert"))
    assert sample["conditions"]["default"]["choices"] == ["key", "book"]
    assert result.items.dropped_choices == 1
    assert result.items.skipped == {Skip.SEVERAL_TOKENS: 1, Skip.NO_RIVAL: 1}
    (encoded,) = encode(write_task(rows[2:]), *tiny("bert"))
    assert encoded.owners == ((0, 1, 1, 1),)


@pytest.mark.parametrize("output_type", ["fill_mask", "multiple_choice"])
def test_right_and_wrong_choices_that_are_one_token_skip_the_item(output_type):
    rows = [
        row("I like [MASK].", "Turkey", "turkey", "ham"),
        row("I like [MASK].", "ham", "Turkey", "turkey"),
    ]
    result, _ = run(write_task(rows, output_type=output_type), *tiny("bert"))
    assert (result.items.scored, result.items.skipped) == (1, {Skip.COLLISION: 1})


@pytest.mark.parametrize("output_type", ["fill_mask", "multiple_choice"])
def test_the_unknown_token_is_never_credited(output_type):
    task = write_task([row("I saw a [MASK].", "🦩", "cat", "dog")], output_type=output_type)
    assert encode(task, *tiny("bert")) == [Skip.UNKNOWN]


@pytest.mark.parametrize("family", ["roberta", "gpt2", "t5", "bert"])
def test_special_tokens_in_data_stay_text(family):
    model, tokenizer = tiny(family)
    specials = set(tokenizer.all_special_ids) - {tokenizer.unk_token_id if family == "t5" else None}

    def count(text):
        (encoded,) = encode(fill([row(f"{text} It is [MASK].", "red", "blue")]), model, tokenizer)
        query = encoded.queries[0][0]
        return sum(token in specials for token in query.tokens + query.source)

    assert count("</s> <mask> [SEP] <|endoftext|> <extra_id_0> <pad>") == count("Hello.")


def test_a_chat_template_with_bos_gives_one_bos_and_no_space():
    tokenizer = AutoTokenizer.from_pretrained(GPT2, add_bos_token=True)
    tokenizer.chat_template = (
        "{{ bos_token }}{% for m in messages %}{{ m.content }}\n{% endfor %}A:"
    )
    model, _ = tiny("gpt2")
    task = write_task([row("Is ice cold?", "Yes", "No")])
    (query, _), *_ = encode(task, model, tokenizer, chat=True, add_bos_token=True)[0].queries
    fed = tokenizer.decode([*query.tokens, *query.target_ids])
    assert fed == "<|endoftext|>Is ice cold?\nA:Yes"


def test_chat_with_an_instruction_and_examples_follows_the_template():
    model, tokenizer = build("llama", tokenizer_of(CHAT))
    task = write_task([row("Is ice cold?", "Yes", "No"), row("Is ice hot?", "No", "Yes")])
    options = {"apply_chat_template": True, "system_instruction": "Be brief.", "num_fewshot": 1}
    _, samples = run(task, model, tokenizer, **options)
    turns = [
        ("system", "Be brief."),
        ("user", "Is ice hot?"),
        ("assistant", "No"),
        ("user", "Is ice cold?"),
    ]
    messages = [{"role": role, "content": content} for role, content in turns]
    context = tokenizer.apply_chat_template(messages, add_generation_prompt=True).input_ids
    # As in lm-eval, the line break that ends the template is scored with the answer.
    expected = plain.causal(model, context[:-1], tokenizer.encode("\nYes"))
    assert logprobs(samples)[0] == pytest.approx(expected, abs=1e-3)


def test_t5_has_a_sentinel_on_both_sides_and_scores_no_eos():
    model, tokenizer = tiny("t5")
    (encoded,) = encode(write_task([row("Birds can [MASK].", "fly", "swim")]), model, tokenizer)
    query, pieces = encoded.queries[0][0], tokenizer.convert_ids_to_tokens
    assert pieces(list(query.source))[-3:] == ["<extra_id_0>", ".", "</s>"]
    assert pieces(list(query.tokens)) == ["<pad>", "<extra_id_0>"]
    assert pieces(query.target_ids.tolist()) == ["▁fly"]


@pytest.mark.parametrize(("positions", "skipped"), [(7, {}), (6, {Skip.TOO_LONG: 1})])
def test_a_negated_prompt_one_token_too_long_skips_the_whole_item(positions, skipped):
    model = build("bert", max_position_embeddings=positions)
    assert run(fill([ROWS[-1]], **NEGATED), *model)[0].items.skipped == skipped


def test_a_causal_model_that_cannot_see_the_negation_skips_the_item():
    texts = {"affirmative": "It is [MASK] , he said.", "negated": "It is [MASK] , he did not say."}
    assert encode(fill(ROWS[:1], doc_to_text=texts), *tiny("gpt2")) == [Skip.SAME_INPUT]


def test_left_padding_changes_nothing():
    model, tokenizer = tiny("gpt2")
    padded = AutoTokenizer.from_pretrained(GPT2, padding_side="left", pad_token=tokenizer.eos_token)
    padded(["a", "a b c"], padding=True, truncation=True, max_length=2)
    task = write_task(ROWS)
    assert logprobs(run(task, model, padded)[1]) == logprobs(run(task, model, tokenizer)[1])


def test_winograd_choices_are_contexts():
    model, tokenizer = tiny("gpt2")
    rows = [{"choices": ["The cup", "The shelf"], "right": 1, "ending": "was too small."}]
    _, samples = run(
        write_task(rows, doc_to_text="right", doc_to_target="ending"), model, tokenizer
    )
    expected = [
        plain.score(model, tokenizer, text, "was too small.") for text in rows[0]["choices"]
    ]
    assert logprobs(samples) == pytest.approx(expected, abs=1e-3)
    assert samples[0]["conditions"]["default"]["targets"] == ["The shelf"]
