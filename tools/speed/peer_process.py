"""A peer as its users run it: a script that loads a model and scores a file of prompts.

It prints the scores, and the seconds of the scoring alone, as JSON. It shares no helper with the
benchmark, whose imports would count as the peer's start-up.
"""

import json
import sys
import time
from pathlib import Path

import transformers

from tools.peers import Peers, Row


def main(name: str, architecture: str, peer: str, batch_size: str, data: str) -> None:
    """Score the rows that `write_task` wrote."""
    lines = map(json.loads, Path(data).read_text(encoding="utf-8").splitlines())
    rows = [Row(line["text"], tuple(line["choices"])) for line in lines]
    model = getattr(transformers, architecture).from_pretrained(name, dtype="float32").eval()
    score = getattr(Peers(model, transformers.AutoTokenizer.from_pretrained(name)), peer)
    score(rows[:1], 2)  # imports and set-up are not part of the scoring
    start = time.perf_counter()
    scores = score(rows, int(batch_size))
    print(json.dumps([time.perf_counter() - start, scores]))


if __name__ == "__main__":
    main(*sys.argv[1:])
