"""Attention for short sequences, and for one row that holds many, at a cost linear in the row."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from harness.scoring.layout import Blocks, Ints

_FEW_KEYS = 128


def attend(
    query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, **options: Any
) -> Tensor:
    """`scaled_dot_product_attention`. Over few keys, a CPU's plain products take half its time."""
    scale = options.pop("scale", None)
    is_plain = not any(options.values()) and (attn_mask is None or attn_mask.is_floating_point())
    if not (is_plain and key.is_cpu and key.dtype == torch.float32 and key.shape[-2] <= _FEW_KEYS):
        return scaled_dot_product_attention(query, key, value, attn_mask, scale=scale, **options)
    # Keys run down the columns, since softmax is slow along a short row.
    scores = (key @ query.contiguous().mT).mul_(scale or query.shape[-1] ** -0.5)
    if attn_mask is not None:
        scores += attn_mask.mT.contiguous()
    return scores.softmax(dim=-2).mT @ value


class PackedAttention:
    """Stands in for `scaled_dot_product_attention` on a row that has been split into blocks."""

    def __init__(self, groups: Sequence[Blocks]) -> None:
        self._groups = groups
        self._made: dict[tuple[Any, ...], Tensor] = {}  # indices and masks, for the next layers

    def __call__(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        attn_mask: Tensor | None = None,
        **options: Any,
    ) -> Tensor:
        """Each of the states is [1, heads, tokens, width]."""
        if attn_mask is None or attn_mask.stride(-1) != 0 or key.shape[2] != query.shape[2]:
            raise NotImplementedError("the model adds to the attention mask, as ALiBi does")
        _, heads, tokens, _ = query.shape
        # Heads that share their keys are treated as one head with more queries.
        sharing, results = heads // key.shape[1], []
        for group in self._groups:
            keys, values = self._gather(key, group.keys), self._gather(value, group.keys)
            queries = self._gather(query, group.queries).view(*keys.shape[:2], -1, keys.shape[3])
            mask = self._mask(group, sharing, query)
            results.append(attend(queries, keys, values, mask, **options).flatten(0, 2))
        joined = torch.cat(results) if len(results) > 1 else results[0]
        ordered = joined.index_select(0, self._token_order(heads, tokens, query.device))
        return ordered.view(1, tokens, heads, -1).transpose(1, 2)

    def _gather(self, states: Tensor, tokens: Ints) -> Tensor:
        """The [blocks, heads, tokens, width] of some blocks, in one copy if the strides allow."""
        _, heads, length, width = states.shape
        if states.stride(3) != 1 or states.stride(1) % width or states.stride(2) % width:
            states = states.contiguous()
        head_step, token_step = states.stride(1) // width, states.stride(2) // width
        name = id(tokens), heads, head_step, token_step, states.device
        if name not in self._made:
            self._made[name] = _places(tokens, token_step, heads, head_step, states.device)
        count = (heads - 1) * head_step + (length - 1) * token_step + 1
        vectors = states.as_strided((count, width), (width, 1))
        return vectors.index_select(0, self._made[name]).view(len(tokens), heads, -1, width)

    def _token_order(self, heads: int, tokens: int, device: torch.device) -> Tensor:
        """Where the result for each token and head is among the blocks' results."""
        if (name := (heads, device)) not in self._made:
            places = torch.cat([_places(g.queries, heads, heads, 1, device) for g in self._groups])
            self._made[name] = places.new_empty(tokens * heads)
            self._made[name][places] = torch.arange(len(places), device=device)
        return self._made[name]

    def _mask(self, group: Blocks, sharing: int, like: Tensor) -> Tensor | None:
        if group.visible is None:
            return None
        if (name := (id(group.visible), sharing, like.device)) not in self._made:
            visible = torch.from_numpy(group.visible).to(like.device).repeat(1, sharing, 1)
            self._made[name] = torch.where(visible, 0.0, -torch.inf).to(like.dtype)[:, None]
        return self._made[name]


def _places(
    tokens: Ints, token_step: int, heads: int, head_step: int, device: torch.device
) -> Tensor:
    """The index of each block's, head's and token's vector, in that order."""
    starts = torch.from_numpy(tokens).to(device)[:, None] * token_step
    return (starts + torch.arange(heads, device=device)[:, None] * head_step).flatten()
