"""Logits to Answers. Only the numbers that Queries ask for leave the device."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from harness.scoring.layout import Ints
from harness.scoring.query import Answer, Query

_CPU_CELLS, _GPU_CELLS = 1 << 20, 1 << 26  # per step; on a CPU this stays in its cache


def read_answers(queries: Sequence[Query], logits: Tensor, rows: Ints) -> list[Answer]:
    """Each Query's Answer, computed in float32 whatever the model's dtype."""
    width = logits.shape[1]
    targets = [q.target_ids if q.targets else np.arange(width, dtype=np.int32) for q in queries]
    firsts = np.cumsum([0, *(len(query.positions) for query in queries)]).tolist()
    target_rows = [
        np.full(len(ids), rows[first]) if query.at_blank else rows[first : first + len(ids)]
        for query, ids, first in zip(queries, targets, firsts, strict=False)
    ]
    cells = np.concatenate(target_rows) * width + np.concatenate(targets)
    picked = logits.take(torch.from_numpy(cells).to(logits.device)).float().cpu().numpy()
    peak, log_total, tops = _summarize(logits, with_top=any(q.at_blank for q in queries))
    logprobs = (picked - peak[cells // width]) - log_total[cells // width]
    answers, start = [], 0
    for query, ids, first in zip(queries, targets, firsts, strict=False):
        own = logprobs[start : start + len(ids)]
        start += len(ids)
        answers.append(
            np.concatenate([own, tops[rows[first]]]) if query.at_blank else own.sum(keepdims=True)
        )
    return answers


def _summarize(logits: Tensor, *, with_top: bool) -> tuple[Answer, Answer, Answer]:
    """Each row's highest logit, its log-sum-exp above that, and the facts about its top token."""
    step = max((_CPU_CELLS if logits.is_cpu else _GPU_CELLS) // logits.shape[1], 1)
    parts = []
    for part in logits.split(step):
        peak = part.amax(dim=1, keepdim=True).float()
        shifted = part - peak
        columns = [peak[:, 0]]
        if with_top:
            columns += _top_tokens(shifted)
        odds = shifted.mul_(math.log2(math.e)).exp2_()  # some CPUs' `exp` takes twice as long
        parts.append(torch.stack([odds.sum(dim=1).log(), *columns], dim=1))
    summary = torch.cat(parts).cpu().numpy()
    log_total = summary[:, 0]
    return summary[:, 1], log_total, np.column_stack([-log_total, summary[:, 2:]])


def _top_tokens(shifted: Tensor) -> list[Tensor]:
    """How many tokens tie for the top of each row, and the first of them."""
    if not shifted.is_cpu:
        return [(shifted == 0).sum(dim=1).float(), shifted.argmax(dim=1).float()]
    is_top = shifted.numpy() == 0  # NumPy does this several times faster than torch
    ties = [np.count_nonzero(row) for row in is_top]
    return [torch.tensor(ties).float(), torch.from_numpy(is_top.argmax(axis=1)).float()]
