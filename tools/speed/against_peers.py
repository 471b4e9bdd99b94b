"""Time the harness and its peers in turn, on the same work in float32, and check that they agree.

python -m tools.speed.against_peers [WORKLOAD...]
"""

import argparse
import json
import logging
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
    limit: int | None
    small: int
    peers: tuple[str, ...]
    num_fewshot: int = 0
    misread: str | None = None  # peers tokenize prompts with this wrongly, so they are only timed


_LAMA, _BLIMP = "negation_lama_really,negation_lama_context_really", "blimp_npi_scope"
_MASKED, _CAUSAL = ("plain_loop", "pipeline", "minicons_cloze"), ("plain_loop", "lm_eval")
_SENTENCES = ("minicons", "lm_pub_quiz")
_GPT2, _ROBERTA = "openai-community/gpt2", "FacebookAI/roberta-base"
_SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
WORKLOADS = {
    "lama-roberta": Workload(_ROBERTA, _LAMA, 460, 48, _MASKED),
    "lama-bert": Workload("google-bert/bert-base-cased", _LAMA, 460, 48, _MASKED),
    "lama-albert": Workload("albert/albert-base-v2", _LAMA, 460, 48, _MASKED, misread="[MASK])"),
    "lexicon-roberta": Workload(_ROBERTA, "negation_nonantonym", None, 48, _MASKED),
    "lama-gpt2": Workload(_GPT2, _LAMA, 920, 48, _CAUSAL),
    "lama-smollm2": Workload(_SMOLLM2, _LAMA, 920, 48, _CAUSAL),
    "lexicon-gpt2": Workload(_GPT2, "negation_nonantonym", None, 48, _CAUSAL),
    "cqa-gpt2": Workload(_GPT2, "cqa_v111", 500, 8, ("lm_eval",)),
    "cqa-5shot-gpt2": Workload(_GPT2, "cqa_v111", 80, 2, ("lm_eval",), 5),
    "blimp-gpt2": Workload(_GPT2, _BLIMP, None, 24, ("lm_eval", *_SENTENCES)),
    "blimp-roberta": Workload(_ROBERTA, _BLIMP, 80, 2, _SENTENCES),
    "cqa-t5": Workload("google-t5/t5-small", "cqa_v111", None, 16, ("lm_eval",)),
}
_BATCH_SIZES = (8, 16, 32, 64, 128)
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

    def product(inputs: torch.Tensor, weight: torch.Tensor, *rest: Any) -> torch.Tensor:
        flops.append(2 * inputs.numel() * weight.shape[0])
        return kernels.default_product(inputs, weight, *rest)

    with mock.patch.object(runner, "choose_product", return_value=product):
        yield flops


def unlogged_scores(task: Path, model: Any, tokenizer: Any) -> Scores:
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


def run_module(*words: str | int | Path) -> tuple[str, float]:
    """What `python -m` prints, and its seconds from start to exit."""
    command = [sys.executable, "-m", *map(str, words)]
    return timed(partial(subprocess.check_output, command, stderr=subprocess.DEVNULL, text=True))


def command_seconds(task: Path, model: str) -> float:
    """The time of `harness eval`, without the cache."""
    flags = ["--tasks", str(task), "--model", f"hf:{model}", "--device", "cpu", "--no_cache"]
    return run_module("harness", "eval", *flags, "--output_path", task.parent / "results")[1]


def matrix_rates() -> dict[str, float]:
    """Each kernel's best FLOP/s just now, on a product of a base model's size."""
    return kernels.product_rates(rows=1024, inputs=768, outputs=3072, repeats=30)


def measure(workload: Workload, folder: Path) -> tuple[list[str], float]:
    """A row of the table, and the largest gap between the scores."""
    model, tokenizer = load(workload.model)
    sample = Sample(workload.limit, num_fewshot=workload.num_fewshot)
    rows, output_type = rows_of(workload.tasks, sample, model, tokenizer)
    small = rows[: workload.small]
    ours = partial(unlogged_scores, write_task(folder, small, output_type), model, tokenizer)
    ours()
    small_seconds = timed(ours)[1]
    peers = Peers(model, load(workload.model)[1])
    fastest(peers, workload.peers, rows[:1], [2])  # imports and set-up are not counted
    peer_small_seconds, name, _ = fastest(peers, workload.peers, small, _BATCH_SIZES[:3])
    # A long sorted run has batches of nearly one length, so its batch size is chosen on such rows.
    alike = sorted(rows, key=lambda row: len(row.text) or len(row.choices[0]))[len(rows) // 3 :]
    size = fastest(peers, [name], alike[: 3 * workload.small], _BATCH_SIZES)[2]

    # A shared machine's speed drifts, so ours and the limit are measured on both sides of the peer.
    task = write_task(folder, rows, output_type)
    rates, (scores, before) = [*matrix_rates().values()], timed(ours)
    script = workload.model, type(model).__name__, name, size, task.with_suffix(".jsonl")
    printed, peer_command = run_module("tools.speed.peer_process", *script)
    peer_seconds, expected = json.loads(printed.splitlines()[-1])
    seconds = (before + timed(ours)[1]) / 2
    best_rate = max(*rates, *matrix_rates().values())
    our_command = command_seconds(task, workload.model)
    with counting_flops() as flops:
        default_seconds = timed(ours)[1]
    model.to(torch.bfloat16)
    rounded, half_seconds = timed(ours)
    changed = np.mean([np.argmax(a) != np.argmax(b) for a, b in zip(scores, rounded, strict=True)])
    sound = [n for n, r in enumerate(rows) if not (workload.misread and workload.misread in r.text)]
    gap = largest_gap([scores[n] for n in sound], [expected[n] for n in sound])
    ratios = [peer_seconds / seconds, peer_seconds / default_seconds]
    ratios += [peer_small_seconds / small_seconds, peer_command / our_command]
    cells = [f"{len(rows):,}", f"{name}, batch {size}"]
    cells += [f"{len(rows) / peer_seconds:.1f}", f"{len(rows) / seconds:.1f}"]
    cells += [f"{ratio:.1f}x" for ratio in ratios]
    cells += [f"{sum(flops) / best_rate / seconds:.0%}", f"{gap:.0e}"]
    return [*cells, f"{peer_seconds / half_seconds:.1f}x", f"{changed:.1%}"], gap


def main() -> int:
    """Run the benchmark. It fails if any scores disagree."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"any of {', '.join(WORKLOADS)}")
    names = parser.parse_args().workloads or list(WORKLOADS)
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    rates = matrix_rates()
    described = ", ".join(f"{name} {rate / 1e9:.0f} GFLOP/s" for name, rate in rates.items())
    rows, gaps = [], []
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            cells, gap = measure(WORKLOADS[name], Path(folder))
        print(name, *cells, sep=" | ", file=sys.stderr)
        rows.append([name, *cells])
        gaps.append(gap)
    print(Table(_HEADER, rows, f"{hardware(torch.device('cpu'))}; {described}").markdown())
    return int(max(gaps) > _TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
