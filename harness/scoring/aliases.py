"""Aliases of special tokens. In a text, only an alias means one; its usual spelling is text."""

import json
import re

from tokenizers import Tokenizer

MARK, BREAK = "\U000f0000", "\U000f0001"  # private-use characters


def alias(special: str) -> str:
    """A spelling of a special token that no ordinary text has."""
    return MARK + special.encode().hex() + MARK


def without_aliases(text: str) -> str:
    """The text with its special tokens spelled as usual."""
    return re.sub(
        f"{MARK}((?:[0-9a-f]{{2}})+){MARK}",
        lambda m: bytes.fromhex(m[1]).decode(errors="replace"),
        text,
    )


def aliased(tokenizer: Tokenizer, specials: set[str]) -> Tokenizer:
    """The same tokenizer with its special tokens renamed.

    `encode_special_tokens` is not enough: Unigram models match them as ordinary pieces.
    """
    spec, aliases = (
        json.loads(tokenizer.to_str()),
        {special: alias(special) for special in specials},
    )
    model = spec["model"]
    for token in spec["added_tokens"]:
        if token["content"] in aliases:
            token.update(content=aliases[token["content"]], normalized=False)
    if isinstance(model["vocab"], dict):
        model["vocab"] = {aliases.get(t, t): index for t, index in model["vocab"].items()}
    else:
        model["vocab"] = [[aliases.get(t, t), score] for t, score in model["vocab"]]
    if model.get("unk_token"):
        model["unk_token"] = aliases.get(model["unk_token"], model["unk_token"])
    if "merges" in model:
        model["merges"] = [m for m in model["merges"] if not specials & {*m, "".join(m)}]
    return Tokenizer.from_str(json.dumps(spec))
