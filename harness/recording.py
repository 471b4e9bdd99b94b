"""Run one planned task, and record what came of it."""

import json
import platform
import shutil
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

import harness
from harness.files import replacing, writing
from harness.hashing import digest
from harness.metrics.definitions import NOT_COMPUTED, item_outcomes, metric_keys
from harness.metrics.scores import ItemScores
from harness.reporting.outcomes import Outcomes, summarize, wording_spread
from harness.reporting.result import ItemCounts, ModelInfo, Result, RunInfo, Settings
from harness.reporting.storage import result_path, samples_path, write_result
from harness.scoring.encoded import Encoded
from harness.scoring.planning import Plan, score_part
from harness.scoring.scorer import Scorer
from harness.scoring.vocabulary import Vocabulary
from harness.tasks.items import Item
from harness.tasks.task import Task

_PACKAGES = ("torch", "transformers", "tokenizers", "accelerate", "numpy")


def record_task(
    plan: Plan, scorer: Scorer, progress: "tqdm[None]", folder: Path | None, *, log_samples: bool
) -> tuple[Result, Outcomes]:
    """Score a task and, given a folder, store its result."""
    task, vocabulary = plan.task, scorer.checkpoint.vocabulary
    started, computed, cached = time.perf_counter(), scorer.computed, scorer.cached
    outcomes = _blank_outcomes(plan)
    with ExitStack() as stack:
        log = None
        if folder and log_samples:
            stack.enter_context(writing(folder))
            log = stack.enter_context(tempfile.TemporaryFile(dir=folder))
        for part in plan.parts:
            scores = score_part(task, part, scorer, progress)
            for key, values in item_outcomes(scores, task.config.metrics, task.conditions).items():
                outcomes.values[key][list(part.items)] = values
            for (index, encoded), scored in zip(part.items.items(), scores, strict=True):
                for n, answers in enumerate(outcomes.answers.values()):
                    answers[index] = _answer(task, scored, n, vocabulary)
                if log:
                    sample = _sample(plan, task.items[index], encoded, scored, vocabulary)
                    log.write(json.dumps(sample, ensure_ascii=False).encode() + b"\n")
        run = RunInfo(
            date=datetime.now(UTC).isoformat(timespec="milliseconds"),
            seconds=round(time.perf_counter() - started, 2),
            queries_computed=scorer.computed - computed,
            queries_cached=scorer.cached - cached,
            device=scorer.checkpoint.device.type,
            hardware=hardware(scorer.checkpoint.device),
            processes=scorer.workers.count,
            versions=_versions(),
        )
        result = _result(plan, scorer, outcomes, run)
        if folder and log:
            log.seek(0)
            with replacing(samples_path(result_path(folder, result))) as path, path.open("wb") as f:
                shutil.copyfileobj(log, f)
    if folder:
        write_result(folder, result, outcomes)
    return result, outcomes


@cache
def hardware(device: torch.device) -> str:
    """The processor's or the GPU's name."""
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    name = capabilities.get("cpu_name") or platform.processor() or platform.machine()
    return f"{name}, {torch.backends.cpu.get_cpu_capability()}, {torch.get_num_threads()} threads"


@cache
def _versions() -> dict[str, str]:
    own = {"negation-harness": harness.__version__, "python": platform.python_version()}
    return own | {name: metadata.version(name) for name in _PACKAGES}


def _blank_outcomes(plan: Plan) -> Outcomes:
    task, items = plan.task, plan.task.items
    keys = metric_keys(task.config.metrics, task.conditions)
    return Outcomes(
        ids=[item.id for item in items],
        clusters=[item.cluster for item in items],
        groups=[item.group for item in items],
        skipped=plan.skipped,
        values={key: np.full(len(items), np.nan, np.float32) for key in keys},
        slices={name: [i.slices[n] for i in items] for n, name in enumerate(task.slice_names)},
        answers={name: [""] * len(items) for name in task.conditions},
        texts={name: [i.texts[n] for i in items] for n, name in enumerate(task.conditions)},
    )


def _answer(task: Task, scores: ItemScores, condition: int, vocabulary: Vocabulary) -> str:
    best = int(scores.logprobs[condition].argmax())
    return vocabulary.word(best) if task.whole_vocabulary else scores.choices[best]


def _sample(
    plan: Plan, item: Item, encoded: Encoded, scores: ItemScores, vocabulary: Vocabulary
) -> dict[str, Any]:
    """A row of --log_samples. Of the whole vocabulary, it has the answers and the top token."""
    conditions = {}
    for n, name in enumerate(plan.task.conditions):
        columns = (
            encoded.choice_columns[n] if encoded.choice_columns else range(len(scores.choices))
        )
        named = zip(scores.choices, columns, strict=True)
        entry: dict[str, Any] = {
            "text": item.texts[n],
            "choices": scores.choices,
            "logprobs": np.nan_to_num(scores.logprobs[n][list(columns)]).tolist(),
            "targets": [choice for choice, column in named if scores.targets[n].includes(column)],
        }
        if (
            item.description
            or item.examples
            or plan.prompter.chat
            or plan.prompter.system_instruction
        ):
            entry["prompt"] = plan.prompter.prompt(item, item.texts[n]).shown
        if scores.tops:
            entry["top_token"] = vocabulary.word(int(scores.tops[n].token))
        conditions[name] = entry
    return {"id": item.id, "conditions": conditions}


def _result(plan: Plan, scorer: Scorer, outcomes: Outcomes, run: RunInfo) -> Result:
    task, config, checkpoint = plan.task, plan.task.config, scorer.checkpoint
    metrics, slices = summarize(outcomes)
    scored = [item.id for item, why in zip(task.items, plan.skipped, strict=True) if not why]
    return Result(
        task=task.name,
        task_version=config.metadata.version,
        task_hash=task.config_hash,
        oracle=config.metadata.oracle,
        data_licences=task.data_licences,
        group_by=config.group_by,
        model=ModelInfo(
            name=checkpoint.name,
            kind=checkpoint.kind,
            family=checkpoint.family,
            parameters=scorer.parameters,
            revision=checkpoint.revision,
            weights_hash=checkpoint.weights_hash,
            tokenizer_hash=checkpoint.vocabulary.hash,
            dtype=checkpoint.dtype_name,
            bos=bool(checkpoint.vocabulary.prefix),
            max_length=checkpoint.options.max_length,
        ),
        settings=Settings(
            limit=task.sample.limit,
            per_group=task.sample.per_group,
            seed=task.sample.seed,
            num_fewshot=task.sample.num_fewshot or 0,
            apply_chat_template=plan.prompter.chat is not None,
            system_instruction=plan.prompter.system_instruction,
        ),
        items=ItemCounts(
            total=len(task.items),
            scored=len(scored),
            skipped=dict(Counter(filter(None, plan.skipped)).most_common()),
            dropped_choices=sum(e.dropped_choices for p in plan.parts for e in p.items.values()),
            hash=task.items_hash,
            scored_hash=digest(sorted(scored)),
            examples_hash=task.examples_hash,
        ),
        metrics=metrics,
        metrics_not_computed=[name for name in config.metrics if name in NOT_COMPUTED],
        slices=slices,
        wording_spread=wording_spread(slices),
        run=run,
    )
