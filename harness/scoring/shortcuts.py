"""Skip work inside an unmodified model, by intercepting its matrix products and attention."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from harness.scoring.attention import PackedAttention
from harness.scoring.kernels import Product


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
            bias = args[2] if len(args) > 2 else None
            return self._linear(args[0], args[1], bias, args[0].shape[:-1])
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
