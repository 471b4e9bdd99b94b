"""Scores by their definitions, one sequence at a time. Nothing here comes from the harness."""

import torch


@torch.no_grad()
def _logprobs(model, **inputs):
    batch = {name: torch.tensor([ids]) for name, ids in inputs.items()}
    return model(**batch).logits[0].float().log_softmax(dim=-1)


def _bare(tokenizer, text):
    return tokenizer.encode(text, add_special_tokens=False)


def causal(model, context, scored):
    table = _logprobs(model, input_ids=context + scored)
    return sum(table[len(context) + n - 1, token].item() for n, token in enumerate(scored))


def _masked(model, tokenizer, sentence, start, end):
    encoding = tokenizer(sentence)
    ids, words, total = encoding.input_ids, encoding.word_ids(), 0
    for at in range(start + 1, end + 1):
        hidden = [n for n in range(at, end + 1) if words[n] == words[at]]
        shown = [tokenizer.mask_token_id if n in hidden else token for n, token in enumerate(ids)]
        total += _logprobs(model, input_ids=shown)[at, ids[at]].item()
    return total


def _seq2seq(model, source, opening, scored):
    table = _logprobs(model, input_ids=source, decoder_input_ids=opening + scored)
    return sum(table[len(opening) + n - 1, token].item() for n, token in enumerate(scored))


def score(model, tokenizer, text, choice, output_type="multiple_choice"):
    """The log-probability of a choice, for texts whose tokens do not cross the choice's edges."""
    left, blank, right = text.partition("[MASK]")
    left += "" if blank else " "
    ids = _bare(tokenizer, left + choice + right)
    start, end = len(_bare(tokenizer, left.rstrip())), len(_bare(tokenizer, left + choice))
    if model.config.is_encoder_decoder:
        if not blank:
            return _seq2seq(model, tokenizer.encode(text), [0], _bare(tokenizer, choice))
        sentinel = tokenizer.convert_tokens_to_ids("<extra_id_0>")
        source = [*ids[:start], sentinel, *ids[end:], tokenizer.eos_token_id]
        return _seq2seq(model, source, [0, sentinel], ids[start:end])
    if tokenizer.mask_token:
        return _masked(model, tokenizer, left + choice + right, start, end)
    scored = ids[start:end] if output_type == "fill_mask" else ids[start:]
    return causal(model, ids[:start] or [tokenizer.bos_token_id], scored)
