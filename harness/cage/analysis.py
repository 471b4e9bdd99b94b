"""What explanations contain, and how far a classifier relies on them. No model runs here."""

import random
import re
from collections.abc import Sequence

import numpy as np

from harness.cage.questions import Question
from harness.metrics.intervals import Observations
from harness.reporting.outcomes import estimate
from harness.reporting.result import Estimate

VIEWS = ("both", "question", "explanation")


def named_choices(question: Question) -> set[int]:
    """The choices that the explanation contains, whatever their case."""
    text = (question.explanation or "").lower()
    return {index for index, choice in enumerate(question.choices) if choice.lower() in text}


def gold_share(questions: Sequence[Question]) -> float:
    """How often an explanation contains a right choice."""
    return _share([bool(named_choices(q) & set(q.answers)) for q in questions])


def mentions(questions: Sequence[Question], predictions: Sequence[int]) -> dict[str, float]:
    """How often an explanation contains any choice, the predicted one and a right one."""
    named = list(map(named_choices, questions))
    return {
        "any": _share(list(map(bool, named))),
        "predicted": _share([p in found for p, found in zip(predictions, named, strict=True)]),
        "gold": gold_share(questions),
    }


def misled(question: Question, seed: int) -> Question | None:
    """The question with a wrong choice wherever its explanation names a right one, if it does."""
    right = {question.choices[index].lower() for index in question.answers}
    wrong = [choice for choice in question.choices if choice.lower() not in right]
    if not wrong or not named_choices(question) & set(question.answers):
        return None
    swap = random.Random(f"{seed}/{question.id}").choice(wrong)
    pattern = "|".join(map(re.escape, sorted(right, key=len, reverse=True)))
    text = re.sub(pattern, lambda _: swap, question.explanation or "", flags=re.IGNORECASE)
    return question._replace(explanation=text)


def accuracy(questions: Sequence[Question], predictions: Sequence[int]) -> float | None:
    """The share of right predictions, if there are any questions."""
    right = [p in question.answers for question, p in zip(questions, predictions, strict=True)]
    return _share(right) if right else None


def view(question: Question, shown: str) -> Question:
    """The question as a simulator sees it: whole, or with one part alone."""
    if shown == "explanation":
        return question._replace(text="")
    return question._replace(explanation="") if shown == "question" else question


def simulatability(answers: Sequence[int], guesses: dict[str, list[int]]) -> tuple[Estimate, float]:
    """Leakage-adjusted simulatability (Hase et al. 2020), and the share of leaking explanations.

    `guesses` has, for each view, a simulator's guess at the model's `answers`.
    """
    hits = {shown: np.equal(guesses[shown], answers) for shown in VIEWS}
    gains, leaks = hits["both"].astype(float) - hits["question"], hits["explanation"]
    if leaks.all() or not leaks.any():  # the mean of two groups needs both
        return Estimate(), float(leaks.mean())
    observations = Observations.of(gains, np.arange(len(gains)), leaks.astype(np.int64))
    return estimate(observations, (-1, 1)), float(leaks.mean())


def _share(flags: Sequence[bool]) -> float:
    return sum(flags) / len(flags)
