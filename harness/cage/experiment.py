"""A recipe's whole experiment: every stage in order, then the comparisons."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, get_args

from harness.cage import analysis
from harness.cage.classifier import predict
from harness.cage.explainer import check_causal
from harness.cage.findings import Accuracy, Findings, Quality
from harness.cage.questions import Corpus, find_task, load_corpus, load_human
from harness.cage.recipe import Condition, Mode, Recipe, Training
from harness.cage.stages import Record, start_accelerator
from harness.cage.steps import Steps
from harness.errors import DataUnavailableError
from harness.files import check_writable, write_text
from harness.reporting.comparison import Pair


class Trial(NamedTuple):
    """A trained classifier, and the questions that it is tested on."""

    model: Path
    corpus: Corpus


class Experiment:
    """Making one checks all its data and models, so that nothing is refused after training."""

    def __init__(self, recipe: Recipe, folder: Path, include_paths: Sequence[Path]) -> None:
        self._recipe, self._folder = recipe, folder
        path = find_task(recipe.task, include_paths)
        self._plain = load_corpus(path, recipe.limit)
        self._human = load_human(path, self._plain, recipe.limit, include_paths)
        self._transfers, self._not_run = [], {}
        for transfer in recipe.transfer:
            try:
                corpus = load_corpus(find_task(transfer.task, include_paths), recipe.limit)
                self._transfers.append((transfer, corpus))
            except DataUnavailableError as error:
                if not transfer.optional:
                    raise
                self._not_run[transfer.task] = str(error)
        self._steps = Steps(start_accelerator(recipe.precision), recipe.seed)
        check_causal(self._steps.open(recipe.explainer.model))
        self._steps.open_encoder(recipe.classifier.model)
        check_writable(folder)

    def run(self) -> Findings | None:
        """Run what is not finished. Only the first process has the findings."""
        recipe, plain, folder, steps = self._recipe, self._plain, self._folder, self._steps
        baseline = self._trial("baseline", plain, recipe.classifier)
        human = self._trial("human", self._human, recipe.classifier)
        trials = {"baseline": baseline, "human-train": Trial(human.model, plain), "human": human}
        records: dict[str, Record] = {"human": {}}
        for mode in get_args(Mode):
            explainer = folder / f"explainer-{mode}"
            steps.train_explainer(self._human, mode, recipe.explainer, explainer)
            answerer = baseline.model if mode == "rationalization" else None
            written = folder / f"explanations-{mode}"
            corpus, records[mode] = steps.explain(plain, explainer, answerer, written, self._human)
            trials[mode] = self._trial(mode, corpus, recipe.classifier)
        comparisons = [(trials, recipe.published)]
        for transfer, corpus in self._transfers:
            epochs = transfer.epochs or recipe.classifier.epochs
            settings = recipe.classifier.model_copy(update={"epochs": epochs})
            written = folder / f"explanations-{corpus.name}"
            explained, _ = steps.explain(corpus, folder / "explainer-reasoning", None, written)
            pair = {"baseline": corpus, "reasoning": explained}
            pairs = {k: self._trial(f"{corpus.name}-{k}", c, settings) for k, c in pair.items()}
            comparisons.append((pairs, transfer.published))
        qualities = {
            name: self._quality(name, trials[name], baseline, r) for name, r in records.items()
        }
        if not steps.accelerator.is_main_process:
            return None
        accuracy = {k: v for pair in comparisons for k, v in self._compare(*pair).items()}
        findings = Findings(accuracy=accuracy, explanations=qualities, not_run=self._not_run)
        write_text(folder / "report.json", findings.model_dump_json(indent=1) + "\n")
        write_text(folder / "report.md", "\n".join(t.markdown() for t in findings.tables()))
        return findings

    def _trial(self, name: str, corpus: Corpus, settings: Training) -> Trial:
        model = self._folder / f"classifier-{name}"
        self._steps.train_classifier(corpus.train, settings, model)
        return Trial(model, corpus)

    def _compare(
        self, trials: dict[str, Trial], published: Mapping[Condition, float]
    ) -> dict[str, list[Accuracy]]:
        """Each condition against the baseline, on all questions and on those with a negation."""
        results, papers = self._folder / "results", dict[str, float](published.items())
        scored = {
            name: self._steps.score(*t, results, oracle=name == "human")
            for name, t in trials.items()
        }
        corpus = trials["baseline"].corpus
        title = f"{corpus.name}: {corpus.summary}".removesuffix(": ")
        tables: dict[str, list[Accuracy]] = {}
        for name, (result, outcomes) in scored.items():
            pair = Pair(outcomes, scored["baseline"][1])
            parts = [(title, result.metrics["acc"], pair.difference("acc"), papers.get(name))]
            if negated := result.slices.get("negation", {}).get("yes"):
                gain = pair.difference(
                    "acc", [cell == "yes" for cell in outcomes.slices["negation"]]
                )
                parts.append((f"{corpus.name}: with a negation", negated["acc"], gain, None))
            for part, accuracy, gain, paper in parts:
                row = Accuracy(condition=name, accuracy=accuracy, published=paper)
                if name != "baseline":
                    row = row.model_copy(update={"gain": gain.estimate, "p": gain.p})
                tables.setdefault(part, []).append(row)
        return tables

    def _quality(self, name: str, trial: Trial, baseline: Trial, record: Record) -> Quality:
        """Analyse explanations. A simulator learns to guess the classifier's answers from them."""
        recipe, steps, test = self._recipe, self._steps, trial.corpus.test
        draw, model = random.Random(recipe.seed), steps.open(trial.model)
        rows = draw.sample(trial.corpus.train, min(recipe.simulator_rows, len(trial.corpus.train)))
        with steps.accelerator.main_process_first():  # the others then read the cache
            lessons = [
                analysis.view(question, draw.choice(analysis.VIEWS))._replace(answers=(answer,))
                for question, answer in zip(rows, predict(model, rows), strict=True)
            ]
        folder = self._folder / f"simulator-{name}"
        settings = recipe.classifier.model_copy(update={"model": str(baseline.model), "epochs": 1})
        steps.train_classifier(lessons, settings, folder)
        answers, simulator = predict(model, test), steps.open(folder)
        guesses = {
            v: predict(simulator, [analysis.view(q, v) for q in test]) for v in analysis.VIEWS
        }
        simulatability, leaking = analysis.simulatability(answers, guesses)
        swaps = [(q, swapped) for q in test if (swapped := analysis.misled(q, recipe.seed))]
        before, after = ([pair[side] for pair in swaps] for side in (0, 1))
        return Quality(
            **record,
            mentions=analysis.mentions(test, answers),
            gold_in_training=analysis.gold_share(trial.corpus.train),
            misled_questions=len(swaps),
            accuracy_before_swap=analysis.accuracy(before, predict(model, before)),
            accuracy_after_swap=analysis.accuracy(after, predict(model, after)),
            simulatability=simulatability,
            leaking=leaking,
        )
