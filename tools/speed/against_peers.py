"""Time the harness and its peers in turn, on the same work in float32, and check that they agree.

python -m tools.speed.against_peers [WORKLOAD...]
"""

import argparse
import logging
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unittest import mock

import numpy as np
import torch

import harness
from harness.metrics.scores import ItemScores
from harness.recording import hardware
from harness.reporting.tables import Table
from harness.scoring import kernels, planning, runner
from harness.tasks.items import Sample
from tools.peers import Peers, Row, Scores, largest_gap
from tools.same_work import load, rows_of, write_task

T = TypeVar("T")


class Workload(NamedTuple):
    """`limit` items of each task make the large input, and the first `small` prompts the small."""

    model: str
    tasks: str
    limit: int
    small: int
    peers: tuple[str, ...]
    num_fewshot: int = 0
    command_line: bool = False
    misread: str | None = None  # peers tokenize prompts with this wrongly, so they are only timed


_LAMA, _BLIMP = "negation_lama_really,negation_lama_context_really", "blimp_npi_scope"
_MASKED, _CAUSAL = ("plain_loop", "pipeline", "minicons_cloze"), ("plain_loop", "lm_eval")
_SENTENCES = ("minicons", "lm_pub_quiz")
_GPT2, _ROBERTA = "openai-community/gpt2", "FacebookAI/roberta-base"
WORKLOADS = {
    "lama-bert": Workload("google-bert/bert-base-cased", _LAMA, 92, 48, _MASKED),
    "lama-roberta": Workload(_ROBERTA, _LAMA, 184, 48, _MASKED),
    "lama-albert": Workload("albert/albert-base-v2", _LAMA, 92, 48, _MASKED, misread="[MASK])"),
    "lexicon-roberta": Workload(_ROBERTA, "negation_nonantonym", 350, 48, _MASKED),
    "lama-gpt2": Workload(_GPT2, _LAMA, 368, 48, _CAUSAL),
    "lama-smollm2": Workload("HuggingFaceTB/SmolLM2-135M-Instruct", _LAMA, 230, 48, _CAUSAL),
    "lexicon-gpt2": Workload(_GPT2, "negation_nonantonym", 700, 48, _CAUSAL),
    "cqa-gpt2": Workload(_GPT2, "cqa_v111", 160, 8, ("lm_eval",), command_line=True),
    "cqa-5shot-gpt2": Workload(_GPT2, "cqa_v111", 20, 2, ("lm_eval",), 5),
    "blimp-gpt2": Workload(_GPT2, _BLIMP, 300, 24, ("lm_eval", *_SENTENCES), command_line=True),
    "blimp-roberta": Workload(_ROBERTA, _BLIMP, 25, 2, _SENTENCES),
    "cqa-t5": Workload("google-t5/t5-small", "cqa_v111", 300, 16, ("lm_eval",)),
}
_BATCH_SIZES = (8, 32, 128)
_TOLERANCE = 1e-3
_HEADER = ["Workload", "Prompts", "Fastest peer", "Its prompts/s", "Ours", "Ratio"]
_HEADER += ["Default kernel", "Small input", "Command line", "Share of limit", "Largest gap"]
_HEADER += ["bfloat16 ratio", "Answers it changes"]


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """A call's result and its seconds."""
    start = time.perf_counter()
    return work(), time.perf_counter() - start


@contextmanager
def counting_flops() -> Iterator[list[int]]:
    """Count the floating-point operations of the matrix products that the harness performs."""
    flops: list[int] = []

    def product(inputs: torch.Tensor, weight: torch.Tensor, bias: Any) -> torch.Tensor:
        flops.append(2 * inputs.numel() * weight.shape[0])
        return kernels.default_product(inputs, weight, bias)

    with mock.patch.object(runner, "choose_product", return_value=product):
        yield flops


def our_scores(task: Path, model: Any, tokenizer: Any) -> Scores:
    """A whole `harness.evaluate`. Its scores are picked up on the way, since no peer logs any."""
    scores: list[Any] = []

    def score_part(*arguments: Any) -> list[ItemScores]:
        items = planning.score_part(*arguments)
        scores.extend(item.logprobs[0] for item in items)
        return items

    with mock.patch("harness.recording.score_part", score_part):
        harness.evaluate(task, model, tokenizer, progress=False)
    return scores


def fastest(
    peers: Peers, names: Sequence[str], rows: list[Row], sizes: Sequence[int]
) -> tuple[float, str, int]:
    """The seconds, name and batch size of the quickest on these rows."""
    return min(
        (timed(partial(getattr(peers, name), rows, size))[1], name, size)
        for name in names
        for size in sizes
    )


def command_line_ratio(task: Path, model: str, batch_size: int) -> float:
    """`lm_eval` against `harness eval` on one task file, from process start to exit."""
    shared = ["--model", "hf", "--model_args", f"pretrained={model},dtype=float32"]
    shared += ["--tasks", "work", "--include_path", str(task.parent), "--device", "cpu"]
    shared += ["--output_path", str(task.parent / "results")]
    commands = [["lm_eval", "--batch_size", str(batch_size)], ["harness", "eval", "--no_cache"]]
    run = partial(subprocess.run, check=True, capture_output=True)
    theirs, ours = (timed(partial(run, [sys.executable, "-m", *c, *shared]))[1] for c in commands)
    return theirs / ours


def measure(workload: Workload, folder: Path, best_rate: float) -> tuple[list[str], float]:
    """A row of the table, and the largest gap between the scores."""
    model, tokenizer = load(workload.model)
    sample = Sample(workload.limit, num_fewshot=workload.num_fewshot)
    rows, output_type = rows_of(workload.tasks, sample, model, tokenizer)
    small = rows[: workload.small]
    ours = partial(our_scores, write_task(folder, small, output_type), model, tokenizer)
    ours()
    small_seconds = timed(ours)[1]
    peers = Peers(model, load(workload.model)[1])
    fastest(peers, workload.peers, rows[:1], [2])  # imports and set-up are not counted
    peer_small_seconds, name, _ = fastest(peers, workload.peers, small, _BATCH_SIZES[:2])
    # A long sorted run has batches of nearly one length, so its batch size is chosen on such rows.
    alike = sorted(rows, key=lambda row: len(row.text) or len(row.choices[0]))[len(rows) // 3 :]
    size = fastest(peers, [name], alike[: 3 * workload.small], _BATCH_SIZES)[2]

    task = write_task(folder, rows, output_type)
    expected, peer_seconds = timed(partial(getattr(peers, name), rows, size))
    scores, seconds = timed(ours)
    with counting_flops() as flops:
        default_seconds = timed(ours)[1]
    command_line = workload.command_line and command_line_ratio(task, workload.model, size)
    model.to(torch.bfloat16)
    rounded, half_seconds = timed(ours)
    changed = np.mean([np.argmax(a) != np.argmax(b) for a, b in zip(scores, rounded, strict=True)])
    sound = [n for n, r in enumerate(rows) if not (workload.misread and workload.misread in r.text)]
    gap = largest_gap([scores[n] for n in sound], [expected[n] for n in sound])
    ratios = [peer_seconds / seconds, peer_seconds / default_seconds]
    ratios += [peer_small_seconds / small_seconds, command_line]
    cells = [f"{len(rows):,}", f"{name}, batch {size}"]
    cells += [f"{len(rows) / peer_seconds:.1f}", f"{len(rows) / seconds:.1f}"]
    cells += [f"{ratio:.1f}x" if ratio else "" for ratio in ratios]
    cells += [f"{sum(flops) / best_rate / seconds:.0%}", f"{gap:.0e}"]
    return [*cells, f"{peer_seconds / half_seconds:.1f}x", f"{changed:.1%}"], gap


def main() -> int:
    """Run the benchmark. It fails if any scores disagree."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"any of {', '.join(WORKLOADS)}")
    names = parser.parse_args().workloads or list(WORKLOADS)
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    rates = kernels.product_rates(rows=1024, inputs=768, outputs=3072, repeats=30)
    described = ", ".join(f"{name} {rate / 1e9:.0f} GFLOP/s" for name, rate in rates.items())
    rows, gaps = [], []
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["HF_DATASETS_CACHE"] = folder
            cells, gap = measure(WORKLOADS[name], Path(folder), max(rates.values()))
        print(name, *cells, sep=" | ", file=sys.stderr)
        rows.append([name, *cells])
        gaps.append(gap)
    print(Table(_HEADER, rows, f"{hardware(torch.device('cpu'))}; {described}").markdown())
    return int(max(gaps) > _TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
