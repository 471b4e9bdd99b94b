"""Skip work inside an unmodified model, by intercepting its matrix products and attention."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from harness.scoring.kernels import Product
from harness.scoring.layout import Forest, attention_blocks


class Rows(NamedTuple):
    """Of a [batch, length] grid, the rows to compute, and the one that stands in for each."""

    shape: tuple[int, ...]
    computed: Tensor
    stand_ins: Tensor

    @classmethod
    def only(cls, shape: tuple[int, ...], computed: Tensor) -> "Rows":
        """Rows of which nothing reads the others, so that any value will do there."""
        stand_ins = computed.new_zeros(shape[0] * shape[1])
        stand_ins[computed] = torch.arange(len(computed), device=computed.device)
        return cls(shape, computed, stand_ins)


class PackedAttention:
    """Attention for a row that holds many sequences."""

    def __init__(self, forest: Forest, device: torch.device, dtype: torch.dtype) -> None:
        queries, keys, visible = (torch.from_numpy(a).to(device) for a in attention_blocks(forest))
        self._queries, self._keys = queries, keys
        self._mask = torch.where(visible, 0.0, -torch.inf).to(dtype)[:, None]
        count = len(forest.tokens)
        # The model is given this in place of a mask, so that it builds none of its own.
        self.placeholder = self._mask.new_zeros(1, 1, 1, 1).expand(1, 1, count, count)

    def __call__(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        attn_mask: Tensor | None = None,
        **rest: Any,
    ) -> Tensor:
        """Stand in for `scaled_dot_product_attention`."""
        if attn_mask is None or attn_mask.stride(-1) != 0 or key.shape[2] != query.shape[2]:
            raise NotImplementedError("the model adds to the attention mask, as ALiBi does")
        blocks = functional.scaled_dot_product_attention(
            _gather(query, self._queries),
            _gather(key, self._keys),
            _gather(value, self._keys),
            attn_mask=self._mask.to(query.device),
            **rest,
        )
        return blocks.transpose(1, 2).flatten(0, 1)[None, : query.shape[2]].transpose(1, 2)


def _gather(states: Tensor, index: Tensor) -> Tensor:
    """[1, heads, tokens, width] to [blocks, heads, block, width]."""
    picked = states[0].transpose(0, 1).index_select(0, index.flatten().to(states.device))
    return picked.view(*index.shape, *picked.shape[1:]).transpose(1, 2)


class Shortcuts(TorchFunctionMode):
    """The shortcuts of one forward pass. Those left as None are not taken."""

    def __init__(self, product: Product) -> None:
        super().__init__()
        self._product = product
        self.attention_calls = 0
        self.attention: PackedAttention | None = None
        # Linear layers compute only `rows`, once there have been `rows_from` attention calls.
        self.rows: Rows | None = None
        self.rows_from = 0
        # Encoder states that were repeated for each decoder row, and their distinct rows.
        self.repeated: tuple[Tensor, Rows] | None = None

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        """Called for every torch function while the mode is active."""
        if func is functional.linear and not kwargs:
            inputs, weight, bias = args if len(args) == 3 else (*args, None)
            return self._linear(inputs, weight, bias, inputs.shape[:-1])
        if func is torch.addmm and not kwargs and isinstance(args[2], torch.nn.Parameter):
            bias, inputs, weight = args  # GPT-2's Conv1D, which flattens the grid first
            whole_grid = self.rows is not None and len(inputs) == len(self.rows.stand_ins)
            return self._linear(inputs, weight.T, bias, self.rows.shape if whole_grid else ())  # type: ignore[union-attr]
        if func is functional.scaled_dot_product_attention:
            self.attention_calls += 1
            func = self.attention or func
        return func(*args, **(kwargs or {}))

    def _linear(
        self, inputs: Tensor, weight: Tensor, bias: Tensor | None, grid: tuple[int, ...]
    ) -> Tensor:
        rows = self.rows if self.attention_calls >= self.rows_from else None
        if self.repeated and inputs is self.repeated[0]:
            rows = self.repeated[1]
        if rows is None or tuple(grid) != rows.shape or len(rows.computed) == len(rows.stand_ins):
            return self._product(inputs, weight, bias)
        picked = inputs.flatten(0, -2).index_select(0, rows.computed.to(inputs.device))
        result = self._product(picked, weight, bias)
        spread = result.index_select(0, rows.stand_ins.to(inputs.device))
        return spread.view(*inputs.shape[:-1], -1)
