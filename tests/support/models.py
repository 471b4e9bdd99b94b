"""Tiny models with random weights, over real tokenizers."""

from functools import cache

import torch
import transformers
from transformers import AutoConfig, AutoTokenizer

BERT, ROBERTA = "google-bert/bert-base-uncased", "distilbert/distilroberta-base"
GPT2, T5, CHAT = (
    "distilbert/distilgpt2",
    "google-t5/t5-small",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
)

_SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
_WIDE = _SIZES | {"intermediate_size": 48}
_GROUPED = _WIDE | {"num_key_value_heads": 2}
_BERT_IDS = {"pad_token_id": 0, "bos_token_id": 101, "eos_token_id": 102}
_T5 = {"d_model": 32, "d_ff": 48, "d_kv": 8, "num_layers": 2, "num_heads": 4}

MASKED = {
    "bert": (BERT, _WIDE),
    "roberta": (ROBERTA, _WIDE),
    "albert": (BERT, _WIDE | {"embedding_size": 16}),
    "distilbert": (BERT, _SIZES | {"hidden_dim": 48}),
    "electra": (BERT, _WIDE | {"embedding_size": 16}),
    "deberta-v2": (BERT, _WIDE | {"relative_attention": True, "pos_att_type": ["c2p", "p2c"]}),
    "modernbert": (BERT, _WIDE | _BERT_IDS | {"local_attention": 8}),
}
CAUSAL = {
    "gpt2": (GPT2, _SIZES),
    "llama": (GPT2, _GROUPED),
    "gpt_neox": (GPT2, _WIDE),
    "opt": (GPT2, _SIZES | {"ffn_dim": 48, "word_embed_proj_dim": 16, "init_std": 0.3}),
    "gemma2": (GPT2, _GROUPED | {"head_dim": 8, "final_logit_softcapping": 3.0}),
    "mistral": (GPT2, _GROUPED | {"sliding_window": 4}),
    "bloom": (GPT2, _SIZES),
    "falcon": (GPT2, _SIZES | {"alibi": True}),
    "mamba": (GPT2, {"hidden_size": 32, "num_hidden_layers": 2}),
}
SEQ2SEQ = {"t5": (T5, _T5 | {"decoder_start_token_id": 0})}
FAMILIES = MASKED | CAUSAL | SEQ2SEQ


@cache
def tokenizer_of(name):
    return AutoTokenizer.from_pretrained(name)


def build(family, tokenizer=None, *, head=None, seed=0, **changes):
    """A model and its tokenizer. The weights are large enough for context to matter."""
    name, sizes = FAMILIES[family]
    tokenizer = tokenizer or tokenizer_of(name)
    keys = sizes | {"vocab_size": len(tokenizer), "initializer_range": 0.3} | changes
    kind = "MaskedLM" if family in MASKED else "CausalLM" if family in CAUSAL else "Seq2SeqLM"
    torch.manual_seed(seed)
    auto = getattr(transformers, head or f"AutoModelFor{kind}")
    return auto.from_config(AutoConfig.for_model(family, **keys)).eval(), tokenizer


tiny = cache(build)


def save(family, folder, **options):
    for part in build(family, **options):
        part.save_pretrained(folder)
    return folder
