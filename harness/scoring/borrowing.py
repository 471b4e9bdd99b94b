"""Changes to a caller's model that last only as long as it is used."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from transformers.activations import FastGELUActivation, NewGELUActivation


@contextmanager
def fused_activations(model: Any) -> Iterator[None]:
    """Replace GELUs that are written out as many operations, and restore them afterwards."""
    unfused = [
        (parent, name, child)
        for parent in model.modules()
        for name, child in parent.named_children()
        if type(child) in (NewGELUActivation, FastGELUActivation)
    ]
    try:
        for parent, name, _ in unfused:
            setattr(parent, name, torch.nn.GELU(approximate="tanh"))
        yield
    finally:
        for parent, name, child in unfused:
            setattr(parent, name, child)


@contextmanager
def borrowed(model: Any) -> Iterator[None]:
    """Put a model in evaluation mode, and restore it afterwards."""
    in_training = [module for module in model.modules() if module.training]
    try:
        for module in in_training:
            module.training = False
        no_autocast = torch.autocast(model.device.type, enabled=False)
        with torch.no_grad(), no_autocast, fused_activations(model):
            yield
    finally:
        for module in in_training:
            module.training = True
