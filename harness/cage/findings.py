"""What an experiment found, as it is stored and as tables."""

from collections.abc import Iterator

from harness.reporting.result import Estimate, Stored
from harness.reporting.summaries import figure, p_value, span
from harness.reporting.tables import Table

LABELS = {
    "baseline": "No explanations",
    "human-train": "Human explanations in training only",
    "human": "Human explanations throughout (oracle)",
    "reasoning": "CAGE, reasoning",
    "rationalization": "CAGE, rationalization",
}


class Accuracy(Stored):
    """One condition on some of a task's questions, and its paired gain over the baseline."""

    condition: str
    accuracy: Estimate
    gain: Estimate | None = None
    p: float | None = None
    published: float | None = None


class Quality(Stored):
    """One source of explanations, on the tested questions."""

    bleu: float | None = None
    perplexity: float | None = None
    mentions: dict[str, float]
    gold_in_training: float
    misled_questions: int
    """Those whose explanation names the right choice, which was then swapped for a wrong one."""
    accuracy_before_swap: float | None
    accuracy_after_swap: float | None
    simulatability: Estimate
    leaking: float


class Findings(Stored):
    """report.json."""

    schema_version: int = 1
    accuracy: dict[str, list[Accuracy]]
    """By a description of the questions."""
    explanations: dict[str, Quality]
    not_run: dict[str, str]

    def tables(self) -> Iterator[Table]:
        """The findings, for reading."""
        header = ["Condition", "Accuracy", "95% interval", "Gain", "95% interval", "p", "Paper"]
        for title, rows in self.accuracy.items():
            width = len(header) - all(row.published is None for row in rows)
            cells = [_accuracy_cells(row)[:width] for row in rows]
            yield Table(header[:width], cells, f"{title} ({rows[0].accuracy.n:,} questions)")
        columns = [_quality_cells(quality) for quality in self.explanations.values()]
        measures = [[name, *(column[name] for column in columns)] for name in columns[0]]
        yield Table(["Measure", *self.explanations], measures, "The explanations")


def _accuracy_cells(row: Accuracy) -> list[str]:
    gain = [figure(row.gain.value), span(row.gain)] if row.gain else ["", ""]
    paper = "" if row.published is None else figure(row.published)
    own = [figure(row.accuracy.value), span(row.accuracy)]
    return [LABELS[row.condition], *own, *gain, p_value(row.p), paper]


def _quality_cells(quality: Quality) -> dict[str, str]:
    simulatability = quality.simulatability
    return {
        "BLEU": "" if quality.bleu is None else f"{quality.bleu:.1f}",
        "Perplexity": "" if quality.perplexity is None else f"{quality.perplexity:.1f}",
        "Contain any choice": figure(quality.mentions["any"]),
        "Contain the predicted choice": figure(quality.mentions["predicted"]),
        "Contain the right choice": figure(quality.mentions["gold"]),
        "Contain the right choice, in training": figure(quality.gold_in_training),
        "Questions with that choice swapped for a wrong one": f"{quality.misled_questions:,}",
        "Accuracy on those before the swap": figure(quality.accuracy_before_swap),
        "Accuracy on those after it": figure(quality.accuracy_after_swap),
        "Leak the classifier's answer": figure(quality.leaking),
        "Leakage-adjusted simulatability": f"{figure(simulatability.value)} {span(simulatability)}",
    }
