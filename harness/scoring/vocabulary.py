"""Text to token ids, such that users' text never turns into a special token."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import xxhash
from tokenizers import Encoding, Tokenizer

from harness.errors import HarnessError, first_line
from harness.scoring.aliases import BREAK, MARK, alias, aliased
from harness.scoring.options import ModelOptions
from harness.scoring.query import Kind, Tokens

_TEXTS_PER_CALL = 2048
# These number their positions from the padding id on, so that many fewer are usable.
_OFFSET_FAMILIES = re.compile(r"roberta|camembert|longformer|mpnet|data2vec-text|ibert|luke|xmod")


class Vocabulary:
    """A tokenizer, the special tokens that go around a text, and the model's length limit."""

    def __init__(
        self, tokenizer: Any, config: Any, kind: Kind, options: ModelOptions, name: str
    ) -> None:
        if not hasattr(tokenizer, "backend_tokenizer"):
            raise HarnessError(
                f"{name} has a {type(tokenizer).__name__}, which cannot map tokens to characters.",
                "Use a tokenizer that has a tokenizer.json.",
            )
        self.tokenizer, self._name = tokenizer, name
        self._backend: Tokenizer = tokenizer.backend_tokenizer
        added = self._backend.get_added_tokens_decoder().values()
        specials = {t.content for t in added if t.special} | set(tokenizer.all_special_tokens)
        if self._backend.get_vocab_size() <= len(specials) + 1:
            remedy = "Save the tokenizer beside the model, or add tokenizer=ID to --model_args."
            raise HarnessError(f"{name} has no tokenizer files.", remedy)
        self._specials: set[str] = specials
        longest_first = sorted(specials, key=len, reverse=True)
        self._special = re.compile("|".join(map(re.escape, longest_first)) or "$^")

        self.kind = kind
        self.size: int = self._backend.get_vocab_size()
        self.unknown: int | None = tokenizer.unk_token_id
        self.mask: int | None = tokenizer.mask_token_id
        self.sentinel: int | None = self._backend.token_to_id("<extra_id_0>")
        self.decoder_start = _first(getattr(config, "decoder_start_token_id", None), 0)
        self.empty_context = _first(tokenizer.bos_token_id, tokenizer.eos_token_id)
        self.prefix, self.suffix = self._surrounding_tokens(options.add_bos_token)
        self.max_length = options.max_length or _max_length(
            config.get_text_config(), tokenizer, kind
        )
        self.embedded: int = getattr(config.get_text_config(), "vocab_size", self.size)
        if kind == "masked" and self.mask is None:
            raise HarnessError(f"{name} is a masked model, but its tokenizer has no mask token.")

    @cached_property
    def hash(self) -> str:
        """A digest of the tokenizer."""
        self._backend.no_padding()
        self._backend.no_truncation()
        return xxhash.xxh3_64_hexdigest(self._backend.to_str().encode())

    def encode(self, texts: Sequence[str]) -> Iterator[Encoding]:
        """Tokenize without the surrounding special tokens."""
        for start in range(0, len(texts), _TEXTS_PER_CALL):
            batch = list(texts[start : start + _TEXTS_PER_CALL])
            joined = "\n".join(batch)
            guard = MARK in joined or any(map(self._special.search, (joined, joined.lower())))
            backend = self._aliased_backend if guard else self._backend
            # transformers sets both anew on each of its own calls, so this changes nothing for it.
            backend.no_padding()
            backend.no_truncation()
            try:
                yield from backend.encode_batch(batch, add_special_tokens=False)
            except TypeError:
                cause = "A text is not valid Unicode: it has half of a surrogate pair."
                raise HarnessError(cause, "Save the data again as UTF-8.") from None

    def pieces(self, ids: Sequence[int]) -> list[str]:
        """Tokens as the tokenizer spells them."""
        return [self._backend.id_to_token(token) or f"<{token}>" for token in ids]

    def word(self, token: int) -> str:
        """A token as text."""
        return str(self._backend.decode([token], skip_special_tokens=False)).strip()

    @cached_property
    def separator(self) -> Tokens:
        """The special tokens between the two texts of a pair."""
        first, second = self.encode(["a", "a"])
        ids = self._backend.post_process(first, second).ids
        return tuple(ids[len(self.prefix) + len(first) : len(ids) - len(self.suffix) - len(second)])

    def chat(self, messages: list[dict[str, str]]) -> str:
        """Apply the chat template. Its own special tokens stay special; the messages' do not."""
        if not self.tokenizer.chat_template:
            raise HarnessError(f"{self._name} has no chat template.", "Drop --apply_chat_template.")
        escaped = [
            m | {"content": self._special.sub(lambda s: BREAK.join(s[0]), m["content"])}
            for m in messages
        ]
        try:
            text = self.tokenizer.apply_chat_template(
                escaped, tokenize=False, add_generation_prompt=True
            )
        except Exception as error:
            cause = f"The chat template of {self._name} refuses the prompt: {first_line(error)}."
            raise HarnessError(cause) from None
        return self._special.sub(lambda s: alias(s[0]), text).replace(BREAK, "")

    def _surrounding_tokens(self, add_bos_token: bool | None) -> tuple[Tokens, Tokens]:
        (bare,) = self.encode(["a"])
        full = self._backend.post_process(bare)
        ids, start = full.ids, full.special_tokens_mask.index(0) if bare.ids else 0
        prefix, suffix = tuple(ids[:start]), tuple(ids[start + len(bare.ids) :])
        if self.kind != "causal":
            return prefix, suffix
        if add_bos_token and not prefix and self.empty_context is not None:
            return (self.empty_context,), ()
        return (() if add_bos_token is False else prefix), ()

    @cached_property
    def _aliased_backend(self) -> Tokenizer:
        return aliased(self._backend, self._specials)


def _first(*ids: int | None) -> int | None:
    return next((token for token in ids if token is not None), None)


def _max_length(config: Any, tokenizer: Any, kind: Kind) -> int:
    names = ("max_position_embeddings", "n_positions", "max_seq_len", "seq_length")
    positions = next((n for name in names if (n := getattr(config, name, None) or 0) > 0), None)
    if positions is None:
        return int(tokenizer.model_max_length)
    if _OFFSET_FAMILIES.search(config.model_type):
        positions -= config.pad_token_id + 1
    return int(positions if kind == "causal" else min(positions, tokenizer.model_max_length))
