"""Attention for one row that holds many sequences, at a cost that is linear in the row."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from harness.scoring.layout import Forest, attention_blocks


class PackedAttention(ABC):
    """Stands in for `scaled_dot_product_attention`."""

    def __call__(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        attn_mask: Tensor | None = None,
        **rest: Any,
    ) -> Tensor:
        """Each of the states is [1, heads, tokens, width]."""
        if attn_mask is None or attn_mask.stride(-1) != 0 or key.shape[2] != query.shape[2]:
            raise NotImplementedError("the model adds to the attention mask, as ALiBi does")
        states = [tensor[0].transpose(0, 1) for tensor in (query, key, value)]
        return self._attend(states, rest)[None, : query.shape[2]].transpose(1, 2)

    @abstractmethod
    def _attend(self, states: list[Tensor], options: dict[str, Any]) -> Tensor:
        """Queries, keys, values and result are each [tokens, heads, width]."""


class TreeAttention(PackedAttention):
    """For prefix trees: small blocks of tokens, each with the ancestors that it sees."""

    def __init__(self, forest: Forest, device: torch.device, dtype: torch.dtype) -> None:
        queries, keys, visible = (torch.from_numpy(a).to(device) for a in attention_blocks(forest))
        self._indices = queries, keys, keys
        self._mask = torch.where(visible, 0.0, -torch.inf).to(dtype)[:, None]

    def _attend(self, states: list[Tensor], options: dict[str, Any]) -> Tensor:
        device = states[0].device
        blocks = [
            tensor.index_select(0, index.flatten().to(device))
            for tensor, index in zip(states, self._indices, strict=True)
        ]
        return _batched(blocks, len(self._mask), options | {"attn_mask": self._mask.to(device)})


class SideBySideAttention(PackedAttention):
    """For whole sequences: neighbours of one length are an ordinary batch, and need no mask."""

    def __init__(self, lengths: Sequence[int]) -> None:
        self._runs = [(length, len(list(run))) for length, run in groupby(lengths)]

    def _attend(self, states: list[Tensor], options: dict[str, Any]) -> Tensor:
        parts = [
            tensor.split([length * count for length, count in self._runs]) for tensor in states
        ]
        runs = zip(self._runs, *parts, strict=True)
        return torch.cat([_batched(run, count, options) for (_, count), *run in runs])


def _batched(states: Sequence[Tensor], count: int, options: dict[str, Any]) -> Tensor:
    """Attention within each of `count` equal parts."""
    query, key, value = (tensor.unflatten(0, (count, -1)).transpose(1, 2) for tensor in states)
    return scaled_dot_product_attention(query, key, value, **options).transpose(1, 2).flatten(0, 1)
