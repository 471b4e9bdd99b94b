"""A model's identity and tokenizer, with its weights loaded only when they are needed."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
import xxhash
from transformers.utils.hub import cached_file

from harness.errors import HarnessError
from harness.hashing import digest
from harness.scoring.loading import choose_device, kind_of, load_weights, loading
from harness.scoring.options import ModelOptions
from harness.scoring.query import Kind
from harness.scoring.vocabulary import Vocabulary

# Raise this when a change alters the Answer to a Query, so that old caches miss.
SCORING_VERSION = 2
_MODEL_FILES = ("config.json", "*.safetensors", "pytorch_model*.bin", "*.index.json", "*.py")


@dataclass(frozen=True)
class Checkpoint:
    """Everything known about a model before it runs."""

    name: str
    location: str
    kind: Kind
    family: str
    revision: str | None  # the Hub's commit
    weights_hash: str | None  # for a folder, or a model in memory
    dtype: torch.dtype
    device: torch.device
    vocabulary: Vocabulary
    options: ModelOptions
    load: Callable[[], Any]

    @property
    def dtype_name(self) -> str:
        """The dtype as users write it."""
        return str(self.dtype).removeprefix("torch.")

    @property
    def weights_id(self) -> str | None:
        """What tells these weights from any others."""
        return self.revision or self.weights_hash

    @property
    def cache_key(self) -> str:
        """Changes whenever a Query's Answer could. BOS is part of the Query itself."""
        # Devices agree in float32, but each rounds half precision in its own way.
        device = None if self.dtype == torch.float32 else self.device.type
        versions = SCORING_VERSION, transformers.__version__
        return digest([versions, self.weights_id, self.vocabulary.hash, self.dtype_name, device])


def open_checkpoint(location: str, options: ModelOptions, device_name: str | None) -> Checkpoint:
    """Read the configuration and tokenizer of a Hub model or a folder."""
    folder = Path(location).expanduser()
    if is_folder := folder.is_dir():
        location = str(folder)
        if not (folder / "config.json").is_file():
            raise HarnessError(f"{location} has no config.json: save it with save_pretrained().")
    device = choose_device(device_name)
    remote = {"trust_remote_code": options.trust_remote_code}
    with loading(location):
        config_file = cached_file(location, "config.json", revision=options.revision)
        config = transformers.AutoConfig.from_pretrained(
            location, revision=options.revision, **remote
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            options.tokenizer or location,
            revision=None if options.tokenizer else options.revision,
            **remote,
        )
    name = options.name or f"hf:{folder.resolve().name if is_folder else location}"
    kind = kind_of(config, name)
    dtype = _choose_dtype(options.dtype, config, device)
    return Checkpoint(
        name=name,
        location=location,
        kind=kind,
        family=config.model_type,
        revision=None if is_folder else Path(str(config_file)).parent.name,
        weights_hash=_hash_folder(folder) if is_folder else None,
        dtype=dtype,
        device=device,
        vocabulary=Vocabulary(tokenizer, config, kind, options, name),
        options=options,
        load=lambda: load_weights(location, options, kind, dtype, device),
    )


def wrap_model(model: Any, tokenizer: Any, options: ModelOptions) -> Checkpoint:
    """Describe a model that the caller has loaded. It stays on its device, in its dtype."""
    if tokenizer is None:
        raise HarnessError("A loaded model needs its tokenizer.", "Pass tokenizer=...")
    if fixed := options.model_fields_set - {"name", "add_bos_token", "max_length", "kernel"}:
        raise HarnessError(f"{', '.join(sorted(fixed))} cannot be set for a loaded model.")
    if isinstance(model, torch.nn.parallel.DistributedDataParallel | torch.nn.DataParallel):
        model = model.module
    model = getattr(model, "_orig_mod", model)  # inside torch.compile's wrapper
    origin = model.config.name_or_path or type(model).__name__
    name = options.name or f"hf:{Path(origin).name if Path(origin).exists() else origin}"
    kind = kind_of(model.config, name, [type(model).__name__])
    if kind != "classifier" and model.get_output_embeddings() is None:
        remedy = "Load it with AutoModelForMaskedLM, AutoModelForCausalLM or AutoModelForSeq2SeqLM."
        raise HarnessError(f"{type(model).__name__} has no language-model head.", remedy)
    return Checkpoint(
        name=name,
        location=origin,
        kind=kind,
        family=model.config.model_type,
        revision=None,
        weights_hash=_hash_parameters(model),
        dtype=model.dtype,
        device=model.device,
        vocabulary=Vocabulary(tokenizer, model.config, kind, options, name),
        options=options,
        load=lambda: model,
    )


def _choose_dtype(requested: str | None, config: Any, device: torch.device) -> torch.dtype:
    if requested is None and device.type == "cpu":
        return torch.float32
    chosen = config.dtype or "float32" if requested in (None, "auto") else requested
    dtype: torch.dtype = getattr(torch, str(chosen).removeprefix("torch."))
    return dtype


def _hash_folder(folder: Path) -> str:
    hasher = xxhash.xxh3_128()
    for path in sorted({path for pattern in _MODEL_FILES for path in folder.glob(pattern)}):
        if path.name.startswith("optimizer"):
            continue
        with loading(str(path)), path.open("rb") as file:
            while block := file.read(1 << 22):
                hasher.update(block)
    return hasher.hexdigest()


def _hash_parameters(model: Any) -> str:
    hasher = xxhash.xxh3_128()
    for parameter in model.parameters():
        if not parameter.is_meta:  # offloaded weights are not in memory
            hasher.update(parameter.detach().cpu().reshape(-1).view(torch.uint8).numpy())
    return hasher.hexdigest()
