"""The matrix product, by whichever kernel a short timing finds faster on this processor."""

import math
import time
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.weak import WeakIdRef

from harness.errors import HarnessError

_PACKED_BYTES = 1_250_000_000  # a packed weight is a copy; past this, oneDNN reads the original
_USES_BEFORE_PACKING = 4  # packing saves little on each product, so a short run never repays it
_MARGIN = 1.1

WeightKey = tuple[Any, ...]


class Activation(NamedTuple):
    """A function that a product can apply as it goes."""

    function: Callable[..., Tensor]
    approximate: str = "none"


class Product(Protocol):
    """A linear layer, and the activation that follows it."""

    def __call__(
        self, inputs: Tensor, weight: Tensor, bias: Tensor | None, then: Activation | None = None
    ) -> Tensor:
        """`then(linear(inputs, weight, bias))`."""


ONEDNN_NAMES: dict[Callable[..., Any], str] = {
    functional.gelu: "gelu",
    functional.relu: "relu",
    functional.silu: "swish",
}


def default_product(
    inputs: Tensor, weight: Tensor, bias: Tensor | None, then: Activation | None = None
) -> Tensor:
    """PyTorch's own `linear`."""
    result = functional.linear(inputs, weight, bias)
    if then is None:
        return result
    return _tanh_gelu(result) if then.approximate == "tanh" else then.function(result)


def _tanh_gelu(x: Tensor) -> Tensor:
    """GELU's tanh form. On a CPU, the same function through a sigmoid is twice as fast."""
    if not x.is_cpu or x.dtype != torch.float32:
        return functional.gelu(x, approximate="tanh")
    scale = math.sqrt(8 / math.pi)
    inner = torch.addcmul(x.new_tensor(scale), x, x, value=0.044715 * scale).mul_(x)
    return inner.sigmoid_().mul_(x)


def weight_key(weight: Tensor) -> WeightKey | None:
    """What tells a parameter, or a view of one, from others. A computed weight has no key.

    An address would not do, since offloaded weights come and go at the same ones.
    """
    owner = weight if weight._base is None else weight._base  # noqa: SLF001
    if type(owner) is not torch.nn.Parameter or weight.layout != torch.strided:
        return None
    return WeakIdRef(owner), weight.storage_offset(), weight.shape, weight.stride()


class OneDnnProduct:
    """`linear` through oneDNN, which is about twice as fast on some AMD processors."""

    def __init__(self) -> None:
        self._packed: dict[WeightKey, Tensor] = {}
        self._uses: Counter[WeightKey] = Counter()
        self._bytes_left = _PACKED_BYTES

    def __call__(
        self, inputs: Tensor, weight: Tensor, bias: Tensor | None, then: Activation | None = None
    ) -> Tensor:
        """The same result as `default_product`."""
        key, onednn = weight_key(weight), torch.ops.mkldnn
        is_float32 = inputs.dtype == weight.dtype == torch.float32
        if not (key and is_float32 and weight.is_cpu and weight.dim() == 2 and inputs.numel()):
            return default_product(inputs, weight, bias, then)
        self._uses[key] += 1
        if self._uses[key] == _USES_BEFORE_PACKING and weight.nbytes <= self._bytes_left:
            self._packed[key] = onednn._reorder_linear_weight(weight.contiguous(), 1024)  # noqa: SLF001
            self._bytes_left -= weight.nbytes
        packed = self._packed.get(key, weight)
        name, form = (ONEDNN_NAMES[then.function], then.approximate) if then else ("none", "")
        result: Tensor = onednn._linear_pointwise(inputs, packed, bias, name, [], form)  # noqa: SLF001
        return result


def choose_product(kernel: str, device: torch.device, dtype: torch.dtype) -> Product:
    """The kernel that `kernel=` names, or for "auto" the faster one."""
    if kernel == "default" or device.type != "cpu" or dtype != torch.float32:
        return default_product
    rates = _short_timing()
    if kernel == "onednn" and "onednn" not in rates:
        raise HarnessError("This build of PyTorch has no oneDNN kernel.", "Use kernel=auto.")
    if kernel == "onednn" or rates.get("onednn", 0) > _MARGIN * rates["default"]:
        return OneDnnProduct()
    return default_product


@cache
def _short_timing() -> dict[str, float]:
    return product_rates(rows=512, inputs=768, outputs=768, repeats=4)


@torch.no_grad()
def product_rates(rows: int, inputs: int, outputs: int, repeats: int) -> dict[str, float]:
    """The best FLOP/s of each kernel that works here."""
    seeded = torch.Generator().manual_seed(0)
    data = torch.rand(rows, inputs, generator=seeded)
    weight = torch.nn.Parameter(torch.rand(outputs, inputs, generator=seeded))
    products: dict[str, Product] = {"default": default_product, "onednn": OneDnnProduct()}
    try:
        found = [products["onednn"](data, weight, None) for _ in range(_USES_BEFORE_PACKING)]
        if not torch.allclose(torch.stack(found), default_product(data, weight, None), rtol=1e-4):
            del products["onednn"]
    except (AttributeError, RuntimeError):  # its operators are private, and absent on some builds
        del products["onednn"]
    best = dict.fromkeys(products, float("inf"))
    for _ in range(repeats):
        for name, run in products.items():
            start = time.perf_counter()
            run(data, weight, None)
            best[name] = min(best[name], time.perf_counter() - start)
    return {name: 2 * rows * inputs * outputs / seconds for name, seconds in best.items()}
