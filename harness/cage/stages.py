"""A stage of work in a folder: skipped when finished, resumed when not, and never overwritten."""

import json
import os
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, InitProcessGroupKwargs

from harness.cage.recipe import Precision
from harness.errors import HarnessError
from harness.files import check_writable, write_text
from harness.hashing import digest

STAGE_FILE = "stage.json"
Record = dict[str, Any]


def start_accelerator(precision: Precision) -> Accelerator:
    """Join the launched processes, if any. "auto" is bfloat16 wherever the hardware has it."""
    has_gpu = torch.cuda.is_available()
    if precision == "auto":
        flags: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
        on_cpu = "bf16" if flags.get("avx512_bf16") or flags.get("amx_bf16") else "no"
        on_gpu = has_gpu and ("bf16" if torch.cuda.is_bf16_supported(False) else "fp16")
        chosen = on_gpu or on_cpu
    elif precision == "fp16" and not has_gpu:
        raise HarnessError("fp16 training needs a GPU.", "Use the precision auto, bf16 or no.")
    else:
        chosen = precision
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        return Accelerator(mixed_precision=chosen)
    # The others wait while the first process generates and scores.
    group = InitProcessGroupKwargs("nccl" if has_gpu else "gloo", timeout=timedelta(days=1))
    return Accelerator(mixed_precision=chosen, cpu=not has_gpu, kwargs_handlers=[group])


def read_stage(folder: Path) -> Record | None:
    """What a folder's stage.json says, if it has one."""
    try:
        stage: Record = json.loads((folder / STAGE_FILE).read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        raise HarnessError(f"Cannot read {folder / STAGE_FILE}.", "Delete that folder.") from None
    return stage


def run_stage(
    accelerator: Accelerator,
    folder: Path,
    settings: Record,
    inputs: object,
    work: Callable[[], Record],
    *,
    in_every_process: bool = False,
) -> Record:
    """Do `work` unless the folder holds it, from the same settings and inputs, already."""
    identity = json.loads(json.dumps({"settings": settings, "inputs": digest(inputs)}))
    found = read_stage(folder) if folder.is_dir() else None
    is_same = found is not None and {key: found.get(key) for key in identity} == identity
    if not is_same and any(path.name != STAGE_FILE for path in folder.glob("[!.]*")):
        what = "a run with other settings, data or models" if found else "other files"
        raise HarnessError(f"{folder} holds {what}.", "Delete it, or give another --output_path.")
    if is_same and found and "record" in found:
        accelerator.print(f"{folder.name}: finished already")
        return dict(found["record"])
    accelerator.wait_for_everyone()
    if accelerator.is_main_process:
        check_writable(folder)
        write_text(folder / STAGE_FILE, json.dumps(identity, indent=1))
    started = time.process_time()
    record = work() if in_every_process or accelerator.is_main_process else {}
    if accelerator.is_main_process:
        done = {"cpu_seconds": round(time.process_time() - started), "record": record}
        write_text(folder / STAGE_FILE, json.dumps(identity | done, indent=1))
    accelerator.wait_for_everyone()
    return dict((read_stage(folder) or {})["record"])
