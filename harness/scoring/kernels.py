"""The matrix product, by whichever kernel a short timing finds faster on this processor."""

import time
from collections import Counter
from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from harness.errors import HarnessError

_PACKED_BYTES = 1_250_000_000  # a packed weight is a copy; past this, oneDNN reads the original
_USES_BEFORE_PACKING = 4  # packing saves a tenth of each product, which a short run never repays
_MARGIN = 1.1

_Key = tuple[int, ...]


def default_product(inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """PyTorch's own `linear`."""
    return functional.linear(inputs, weight, bias)


class OneDnnProduct:
    """`linear` through oneDNN, which is about twice as fast on some AMD processors."""

    def __init__(self) -> None:
        self._packed: dict[_Key, Tensor] = {}
        self._uses: Counter[_Key] = Counter()
        self._bytes_left = _PACKED_BYTES

    def __call__(self, inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        """The same result as `default_product`."""
        # Only a parameter stays the same from call to call. GPT-2's arrive as transposed views.
        owner = weight if weight._base is None else weight._base  # noqa: SLF001
        is_fixed = type(owner) is torch.nn.Parameter and weight.is_cpu and weight.dim() == 2
        if not is_fixed or not inputs.dtype == weight.dtype == torch.float32 or not inputs.numel():
            return default_product(inputs, weight, bias)
        key, onednn = (weight.data_ptr(), *weight.shape, *weight.stride()), torch.ops.mkldnn
        self._uses[key] += 1
        if self._uses[key] == _USES_BEFORE_PACKING and weight.nbytes <= self._bytes_left:
            self._packed[key] = onednn._reorder_linear_weight(weight.contiguous(), 1024)  # noqa: SLF001
            self._bytes_left -= weight.nbytes
        packed = self._packed.get(key, weight)
        result: Tensor = onednn._linear_pointwise(inputs, packed, bias, "none", [], "")  # noqa: SLF001
        return result


Product = Callable[[Tensor, Tensor, Tensor | None], Tensor]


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
