"""Calls into transformers that can fail, each failure as one clear sentence."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
import transformers
from huggingface_hub import errors as hub_errors
from transformers.models.auto import modeling_auto

from harness.errors import HarnessError, first_line
from harness.scoring.options import ModelOptions
from harness.scoring.query import Kind

AUTO_CLASSES: dict[Kind, str] = {
    "masked": "AutoModelForMaskedLM",
    "causal": "AutoModelForCausalLM",
    "seq2seq": "AutoModelForSeq2SeqLM",
    "classifier": "AutoModelForMultipleChoice",
}


@contextmanager
def loading(location: str, verb: str = "load") -> Iterator[None]:
    """Silence transformers' reports, which we check ourselves, and explain its failures."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    hook = transformers.logging.set_tqdm_hook(_without_bar)
    try:
        yield
    except HarnessError:
        raise
    except Exception as error:
        raise HarnessError(_explain(location, error, verb)) from None
    finally:
        transformers.logging.set_verbosity(verbosity)
        transformers.logging.set_tqdm_hook(hook)


def _without_bar(factory: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Reading weights is quick. Downloads have the Hub's own bar."""
    return factory(*args, **kwargs | {"disable": True})


def _explain(location: str, error: BaseException, verb: str) -> str:
    if "trust_remote_code" in str(error):
        return (
            f"{location} runs its own code, so it needs --model_args trust_remote_code=true, "
            "which you should give only if you trust its authors."
        )
    cause: BaseException | None = error
    while cause is not None:
        status = getattr(getattr(cause, "response", None), "status_code", None)
        if isinstance(cause, hub_errors.GatedRepoError):
            return f"{location} is gated: accept its terms on huggingface.co, then `hf auth login`."
        if isinstance(cause, hub_errors.RevisionNotFoundError):
            return f"{location} has no such revision: check revision= in --model_args."
        if isinstance(cause, hub_errors.HFValidationError):
            return f"{location} is neither a folder nor a Hub id: check the spelling."
        if isinstance(cause, hub_errors.RepositoryNotFoundError) or status in (401, 403, 404):
            return (
                f"{location} is not a folder, and the Hub has no such model or refuses access: "
                "check the spelling, or run `hf auth login` if it is private or gated."
            )
        cause = cause.__cause__ or cause.__context__
    return f"Cannot {verb} {location}: {first_line(error)}."


def kind_of(config: Any, name: str, classes: Sequence[str] | None = None) -> Kind:
    """The kind of model, from its configuration and never from its name."""
    family, remote = config.model_type, getattr(config, "auto_map", None) or {}
    if any(c.endswith("ForMultipleChoice") for c in classes or config.architectures or ()):
        return "classifier"
    if config.is_encoder_decoder:
        return "seq2seq"
    is_masked = family in modeling_auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES
    if (is_masked or AUTO_CLASSES["masked"] in remote) and not getattr(config, "is_decoder", 0):
        return "masked"
    if (
        family in modeling_auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES
        or AUTO_CLASSES["causal"] in remote
    ):
        return "causal"
    raise HarnessError(
        f"{name} is a {family} model, not a masked, causal or seq2seq language model."
    )


def choose_device(requested: str | None) -> torch.device:
    """The named device, or else CUDA, MPS or the CPU, whichever is there first."""
    if requested in (None, "auto"):
        if torch.cuda.is_available():
            return torch.device("cuda", torch.cuda.current_device())
        return torch.device("mps" if torch.backends.mps.is_available() else "cpu")
    try:
        return torch.zeros(1, device=requested).device
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = f"The device {requested} cannot be used: {first_line(error)}."
        raise HarnessError(cause, "Leave --device out, or use cpu.") from None


def load_weights(
    location: str, options: ModelOptions, kind: Kind, dtype: torch.dtype, device: torch.device
) -> Any:
    """The model on its device. One that lacks weights would score at random, so it is refused."""
    with loading(location):
        model, report = getattr(transformers, AUTO_CLASSES[kind]).from_pretrained(
            location,
            revision=options.revision,
            trust_remote_code=options.trust_remote_code,
            dtype=dtype,
            device_map="auto" if options.parallelize else None,
            output_loading_info=True,
        )
        if missing := sorted(report["missing_keys"]):
            more = f" and {len(missing) - 6} more" if len(missing) > 6 else ""
            raise HarnessError(
                f"{location} lacks weights of a {kind} model: {', '.join(missing[:6])}{more}.",
                "Use a checkpoint that was saved with its language-model head.",
            )
        try:
            return (model if options.parallelize else model.to(device)).eval()
        except torch.OutOfMemoryError:
            remedy = "Add parallelize=true or dtype=bfloat16 to --model_args."
            raise HarnessError(f"{location} does not fit on {device}.", remedy) from None
