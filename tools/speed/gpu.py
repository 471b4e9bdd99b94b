"""Check a GPU against the CPU, and time two large architectures there beside a plain loop.

python -m tools.speed.gpu

The weights are random and the tokenizer is made on the spot, so it needs no network.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

from harness.recording import hardware
from harness.reporting.tables import Table
from harness.tasks.catalogue import Catalogue
from harness.tasks.items import BLANK, Sample
from harness.tasks.task import load_selected
from tools.peers import Peers, Row, largest_gap
from tools.same_work import write_task
from tools.speed.against_peers import timed, unlogged_scores

_SMALL = {"hidden_size": 128, "intermediate_size": 256, "num_hidden_layers": 2}
_SMALL |= {"num_attention_heads": 4}


def _rows(limit: int) -> list[Row]:
    selected = Catalogue().select(["negation_facts,negation_facts_context,negation_forms"])
    rows = [
        Row(text, tuple(choice.replace(" ", "_") for choice in item.choices))
        for task in load_selected(selected, Sample(limit))[0]
        for item in task.items
        for text in item.texts
    ]
    return [row for row in dict.fromkeys(rows) if all(map(str.isidentifier, row.choices))]


def _tokenizer(rows: list[Row], *, masked: bool) -> Any:
    split = pre_tokenizers.Whitespace()
    texts = (" ".join([row.text.replace(BLANK, ""), *row.choices]) for row in rows)
    words = sorted({word for text in texts for word, _ in split.pre_tokenize_str(text)})
    ids = {word: index for index, word in enumerate(["<pad>", "<unk>", "<mask>", *words])}
    backend = Tokenizer(models.WordLevel(ids, unk_token="<unk>"))  # noqa: S106
    backend.pre_tokenizer = split
    named = {"pad_token": "<pad>", "unk_token": "<unk>", "mask_token": "<mask>" if masked else None}
    return transformers.PreTrainedTokenizerFast(tokenizer_object=backend, **named)


def _model(family: str, device: str, dtype: torch.dtype, **sizes: int) -> Any:
    """The default configurations are those of albert-xxlarge-v2 and of a 7B Llama."""
    auto: Any = (
        transformers.AutoModelForMaskedLM
        if family == "albert"
        else transformers.AutoModelForCausalLM
    )
    with torch.device(device):
        return auto.from_config(
            transformers.AutoConfig.for_model(family, **sizes), dtype=dtype
        ).eval()


def main(argv: list[str] | None = None) -> int:
    """Print the table. It fails if the device and the CPU disagree in float32."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--limit", type=int, default=1000, help="items of each of three tasks")
    parser.add_argument("--small", action="store_true", help="time small models, to try it out")
    arguments = parser.parse_args(argv)
    if arguments.device == "cuda" and not torch.cuda.is_available():
        sys.exit("There is no CUDA device here.")
    rows, table, gaps = _rows(arguments.limit), [], []
    for family, dtype in {"albert": torch.float32, "llama": torch.bfloat16}.items():
        tokenizer = _tokenizer(rows, masked=family == "albert")
        with tempfile.TemporaryDirectory() as folder:
            ours = partial(unlogged_scores, write_task(Path(folder), rows, "fill_mask"))
            model = _model(family, "cpu", torch.float32, **_SMALL)
            on_cpu = ours(model, tokenizer)
            gaps.append(largest_gap(on_cpu, ours(model.to(arguments.device), tokenizer)))
            model = _model(family, arguments.device, dtype, **_SMALL if arguments.small else {})
            loop = Peers(model, tokenizer).plain_loop
            loop(rows[:32], 32)
            plain = min(timed(partial(loop, rows, size))[1] for size in (32, 128, 512))
            seconds = timed(partial(ours, model, tokenizer))[1]
        rates = [f"{len(rows) / s:,.0f}" for s in (plain, seconds)]
        table.append([family, str(dtype), f"{gaps[-1]:.0e}", *rates, f"{plain / seconds:.1f}x"])
    header = [
        "Architecture",
        "Timed in",
        "Gap to the CPU",
        "Plain loop, prompts/s",
        "Ours",
        "Ratio",
    ]
    print(Table(header, table, hardware(torch.device(arguments.device))).markdown())
    return int(max(gaps) > 1e-3)


if __name__ == "__main__":
    sys.exit(main())
