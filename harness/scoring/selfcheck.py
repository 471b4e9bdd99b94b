"""Find the fastest path that gives a model's plain results, by trying it on a few Queries."""

import sys
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from harness.errors import HarnessError
from harness.scoring.forward import Pass, Path
from harness.scoring.kernels import Product
from harness.scoring.query import Kind, Query, pack
from harness.scoring.vocabulary import Vocabulary

# Past one of these lengths a token's attention or rotation depends on more than its ancestors.
_WINDOWS = ["sliding_window", "attention_chunk_size", "window_size", "local_attention"]
_WINDOWS += ["original_max_position_embeddings"]


def packable_length(config: Any) -> int:
    """The longest sequence that a packed row computes correctly."""
    config = config.get_text_config()
    if getattr(config, "attn_temperature_tuning", False):  # it depends on the place in the row
        return 0
    windows = [getattr(config, name, None) for name in _WINDOWS]
    rope = getattr(config, "rope_parameters", None) or {}
    windows.append(rope.get("original_max_position_embeddings"))
    return min((w // 2 for w in windows if isinstance(w, int) and w > 0), default=sys.maxsize)


def fastest_path(model: Any, vocabulary: Vocabulary, product: Product, name: str) -> Path:
    """Shortcuts are tried from most to fewest; the plain path needs no trial."""
    kind, queries = vocabulary.kind, _probes(vocabulary)
    if kind == "classifier":
        return Path(product)
    plain = Pass(model, kind, queries, Path())
    expected = _logprobs(plain)
    tolerance = max(1e-4, 8 * torch.finfo(model.dtype).eps)
    # GPT-2's logits lie near -100, where half precision is coarse beside their spread.
    magnitude = plain.logits.amax(dim=1).abs().max().item()
    rounding = 1e-6 + torch.finfo(model.dtype).eps / 2 * magnitude
    # The first two probes read the same prefix, and differ only after it.
    twin = expected[len(queries[0].positions) :][:1]
    is_blind_ahead = _close(expected[:1], twin, 10 * tolerance, rounding)
    if kind == "causal" and expected.isfinite().all() and not is_blind_ahead:
        raise HarnessError(f"{name} looks ahead, so it cannot be scored as a causal model.")
    paths = [Path(product, cut_head=True)]
    if plain.attention_calls or kind == "seq2seq":
        paths.insert(0, replace(paths[0], last_attention=plain.attention_calls))
    if plain.attention_calls and packable_length(model.config):
        paths.insert(0, replace(paths[0], packed=True))
    if plain.attention_calls:
        fastest = replace(paths[0], grouped_keys=True, share_first_layer=True, fused=plain.fusable)
        paths.insert(0, fastest)
    for path in paths:
        try:
            found = _logprobs(_trial(model, kind, queries, path))[: len(expected)]
            if _close(found, expected, tolerance, rounding):
                return path
        except Exception:  # noqa: S112 - a model may reject a shortcut in any way
            continue
    return Path()


def _trial(model: Any, kind: Kind, queries: list[Query], path: Path) -> Pass:
    if path.packed and kind == "masked":  # equal lengths would not be packed
        queries = [*queries, Query(queries[0].tokens[1:], 0, pack([0]))]
    if path.packed and kind == "seq2seq":
        queries = [*queries, queries[0]._replace(source=queries[0].tokens)]
    return Pass(model, kind, queries, path)


def _probes(vocabulary: Vocabulary) -> list[Query]:
    """Three sequences of one length: two that branch, and one apart from them."""
    top = min(vocabulary.size, vocabulary.embedded, 3000) - 1
    a, b, c, d, e, f, g, h = (top - 3 * step % max(top // 2, 1) for step in range(8))
    sequences = [(a, b, c, d, e), (a, b, f, g, h), (h, g, c, a, d)]
    sources = [(c, d, e), (c, d, e), (f, a, b)] if vocabulary.kind == "seq2seq" else [()] * 3
    return [
        Query(tokens, position, pack([a] * count), source=source)
        for tokens, source, position, count in zip(
            sequences, sources, (1, 1, 4), (2, 3, 1), strict=True
        )
    ]


def _logprobs(forward: Pass) -> Tensor:
    return forward.logits.float().cpu().log_softmax(dim=1)[forward.rows]


def _close(actual: Tensor, expected: Tensor, tolerance: float, rounding: float) -> bool:
    """Whether each row's error is small beside the row's own spread."""
    banned = expected.isneginf()
    errors = (actual - expected).masked_fill(banned, 0).square().mean(dim=1).sqrt()
    spread = expected.masked_fill(banned, 0).std(dim=1)
    return bool((errors <= (tolerance * spread).clamp(min=rounding)).all())
