"""Time everything but the model: `harness eval --tasks tashiro2021` with a free model.

python -m tools.speed.overhead [--scale 10]
"""

import argparse
import contextlib
import io
import json
import os
import resource
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np

from harness import cli
from harness.locations import local_data_folder
from harness.scoring import workers
from harness.scoring.batching import BatchRules
from harness.scoring.checkpoint import Checkpoint
from harness.scoring.query import Answer, Query
from harness.scoring.runner import ModelFacts

_NOISE = -np.random.default_rng(0).random(100_000, np.float32)


class FreeRunner:
    """Answers with noise, at once."""

    def __init__(self, checkpoint: Checkpoint, batch_size: int | None) -> None:
        self.facts = ModelFacts(0, BatchRules(checkpoint.kind, 16_384, 512, batch_size))

    def answer(self, batch: list[Query]) -> list[Answer]:
        """A log-probability for each target, and then the top token's three facts."""
        starts = [hash(query.tokens) % 1000 for query in batch]
        return [_NOISE[s : s + len(q.targets) // 4 + 3] for q, s in zip(batch, starts, strict=True)]


def enlarge_lama(folder: Path, scale: int) -> None:
    """Copy LAMA's facts `scale` times, each time with other subjects."""
    source = (local_data_folder() or Path()) / "lama"
    for path in [*source.glob("TREx/*.jsonl"), *source.glob("Google_RE/*.jsonl")]:
        rows = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
        copy = folder / "lama" / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        with copy.open("w", encoding="utf-8") as file:
            for n in range(scale):
                renamed = (row | {"sub_label": f"{row['sub_label']} {n}"} for row in rows)
                file.writelines(json.dumps(row) + "\n" for row in renamed)


def main() -> None:
    """Print the time and the peak memory."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="openai-community/gpt2", help="for its tokenizer")
    parser.add_argument("--scale", type=int, default=1, help="times the facts in HARNESS_DATA")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.scale > 1:
            enlarge_lama(Path(folder), arguments.scale)
            os.environ["HARNESS_DATA"] = folder
        os.environ["HARNESS_CACHE"] = folder
        words = ["eval", "--tasks", "tashiro2021", "--model", arguments.model]
        started, cpu = time.perf_counter(), time.process_time()
        with (
            mock.patch.object(workers, "Runner", FreeRunner),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            status = cli.main([*words, "--output_path", f"{folder}/results"])
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{seconds:.0f} s ({cpu:.0f} s of processor time), {peak:.2f} GB at the peak")
    raise SystemExit(status)


if __name__ == "__main__":
    main()
