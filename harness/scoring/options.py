"""How a model is named and configured. Nothing here imports torch."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, PositiveInt, ValidationError

from harness.errors import HarnessError, did_you_mean


class ModelOptions(BaseModel):
    """The keys of --model_args."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    pretrained: str | None = None
    name: str | None = None
    tokenizer: str | None = None
    revision: str | None = None
    dtype: Literal["auto", "float32", "float16", "bfloat16"] | None = None
    add_bos_token: bool | None = None
    max_length: PositiveInt | None = None
    parallelize: bool = False
    trust_remote_code: bool = False
    kernel: Literal["auto", "default", "onednn"] = "auto"


def parse_model_args(model_args: str | dict[str, Any] | None) -> ModelOptions:
    """Read `key=value,key=value`, or the same as a dict."""
    if isinstance(model_args, str):
        pairs = [part.partition("=") for part in model_args.split(",") if part.strip()]
        model_args = {key.strip(): value.strip() for key, _, value in pairs}
    try:
        return ModelOptions.model_validate(model_args or {})
    except ValidationError as error:
        detail = error.errors()[0]
        key, known = str(detail["loc"][0]), ModelOptions.model_fields
        if detail["type"] == "extra_forbidden":
            remedy = did_you_mean(key, known) or f"The keys are: {', '.join(known)}."
            raise HarnessError(f"--model_args has an unknown key {key!r}.", remedy) from None
        raise HarnessError(f"--model_args {key}: {detail['msg']}.") from None


def model_location(model: str, options: ModelOptions) -> str:
    """The Hub id or folder in `hf:ID`, in a bare `ID`, or in `hf` with `pretrained=ID`."""
    backend, colon, location = model.partition(":")
    if model in ("hf", "huggingface"):
        location = options.pretrained or ""
    elif not colon or len(backend) == 1:  # one letter is a Windows drive
        location = model
    elif backend != "hf":
        raise HarnessError(f"The backend {backend!r} is not supported.", "Use hf:ID or hf:FOLDER.")
    if not location:
        raise HarnessError("No model was named.", "Use --model hf:ID or --model hf:FOLDER.")
    if options.pretrained not in (None, location):
        raise HarnessError(f"Both {model} and pretrained={options.pretrained} were given.")
    return location
