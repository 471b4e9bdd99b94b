"""Rankings and results in other tools' formats."""

import io
from collections.abc import Sequence

from ruamel.yaml import YAML

from harness.reporting.leaderboard import Board
from harness.reporting.result import Result
from harness.reporting.tables import Table

_PIPELINES = {"masked": "fill-mask", "classifier": "multiple-choice"}


def board_csv(board: Board, top: int | None = None) -> str:
    """A ranking with every task's metrics, a number to a cell."""
    keys = list(dict.fromkeys((t, k) for r in board.rows for t, m in r.tasks.items() for k in m))
    header = ["rank", "best_rank", "worst_rank", "model", "notes", "kind", "parameters"]
    header += ["score", "low", "high", "share_scored", *(f"{task}/{key}" for task, key in keys)]
    rows = []
    for row in board.rows[:top]:
        cells = [
            row.rank,
            *row.rank_range,
            row.model,
            " ".join(row.notes),
            row.kind,
            row.parameters,
        ]
        cells += [row.score.value, row.score.low, row.score.high, row.share_scored]
        cells += [
            row.tasks[task][key].value if key in row.tasks[task] else None for task, key in keys
        ]
        rows.append(["" if cell is None else str(cell) for cell in cells])
    return Table(header, rows).csv()


def model_index(results: Sequence[Result]) -> str:
    """The `model-index` block of a Hugging Face model card."""
    model = results[0].model
    entries = [
        {
            "task": {"type": _PIPELINES.get(model.kind, "text-generation")},
            "dataset": {
                "type": result.task,
                "name": f"negation-harness {', '.join([result.label, *result.notes])}",
                "revision": result.items.hash,
            },
            "metrics": [
                {"type": key, "value": found.value}
                for key, found in result.metrics.items()
                if found.value is not None
            ],
        }
        for result in sorted(results, key=lambda result: result.label)
    ]
    text = io.StringIO()
    YAML().dump(
        {"model-index": [{"name": model.name.removeprefix("hf:"), "results": entries}]}, text
    )
    return text.getvalue()
