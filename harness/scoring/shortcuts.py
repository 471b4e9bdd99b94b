"""Skip work inside an unmodified model, by intercepting its matrix products and attention."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from harness.scoring.kernels import ONEDNN_NAMES, Activation, Product, WeightKey, weight_key

Activations = dict[WeightKey, Activation]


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

    def __init__(self, product: Product, fused: Activations | None = None) -> None:
        super().__init__()
        self._product, self._fused = product, fused or {}
        self.attention_calls = 0
        self.attention: Callable[..., Tensor] | None = None
        self.grouped_keys = False  # whether `attention` needs no copy of a shared key for each head
        # Before any attention call, equal tokens at equal positions are still equal.
        self.first_rows: Rows | None = None
        # Linear layers compute only `rows`, once there have been `rows_from` attention calls.
        self.rows: Rows | None = None
        self.rows_from = 0
        # Encoder states that were repeated for each decoder row, and their distinct rows.
        self.repeated: tuple[Tensor, Rows] | None = None
        # The linear layers whose result went straight into an activation, for a later pass to fuse.
        self.fusable: Activations = {}
        self._latest: tuple[WeightKey, Tensor] | None = None  # a weight and its result

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        """Called for every torch function while the mode is active."""
        kwargs = kwargs or {}
        if func is functional.linear and not kwargs:
            return self._linear(args[0], args[1], args[2] if len(args) > 2 else None)
        if func is torch.addmm and not kwargs and isinstance(args[2], torch.nn.Parameter):
            bias, inputs, weight = args  # GPT-2's Conv1D, which flattens the grid first
            return self._linear(inputs, weight.T, bias, is_flat=True)
        if func is functional.scaled_dot_product_attention:
            self.attention_calls += 1
            func = self.attention or func
        elif func in ONEDNN_NAMES and self._latest and _is_view(args[0], self._latest[1]):
            weight, self._latest = self._latest[0], None
            if weight in self._fused:
                return args[0]
            self.fusable[weight] = Activation(func, kwargs.get("approximate", "none"))
        elif func is Tensor.reshape and self.grouped_keys and _is_repeated(args[0]):
            return args[0][:, :, 0]
        return func(*args, **kwargs)

    def _linear(
        self, inputs: Tensor, weight: Tensor, bias: Tensor | None, *, is_flat: bool = False
    ) -> Tensor:
        key, rows = weight_key(weight), self._rows_for(inputs)
        then = self._fused.get(key) if key else None
        if rows and inputs.shape[:-1] == (rows.stand_ins.shape if is_flat else rows.shape):
            picked = inputs.flatten(0, -2).index_select(0, rows.computed.to(inputs.device))
            result = self._product(picked, weight, bias, then)
            result = result.index_select(0, rows.stand_ins.to(inputs.device))
            result = result.view(*inputs.shape[:-1], -1)
        else:
            result = self._product(inputs, weight, bias, then)
        self._latest = (key, result) if key else None
        return result

    def _rows_for(self, inputs: Tensor) -> Rows | None:
        if self.repeated and inputs is self.repeated[0]:
            rows: Rows | None = self.repeated[1]
        elif self.first_rows and not self.attention_calls:
            rows = self.first_rows
        else:
            rows = self.rows if self.attention_calls >= self.rows_from else None
        return rows if rows and len(rows.computed) < len(rows.stand_ins) else None


def _is_repeated(states: Tensor) -> bool:
    """Whether these are [batch, shared heads, repeats, tokens, width], before they are copied."""
    return states.dim() == 5 and states.stride(2) == 0


def _is_view(tensor: Tensor, whole: Tensor) -> bool:
    return tensor.data_ptr() == whole.data_ptr() and tensor.numel() == whole.numel()
