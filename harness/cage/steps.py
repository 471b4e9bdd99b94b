"""The steps of CAGE. Each is one command, and one stage of an experiment."""

import json
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
import transformers
from accelerate import Accelerator
from scipy.stats import rankdata

from harness.cage import classifier, explainer
from harness.cage.explainer import Explainer
from harness.cage.questions import Corpus, Question, load_corpus, matched
from harness.cage.recipe import ExplainerTraining, Mode, Training
from harness.cage.stages import Record, read_stage, run_stage
from harness.cage.task_folder import TASK_FILE, write_task
from harness.cage.training import RESUME_FILE, Lesson, save_model, train
from harness.errors import HarnessError
from harness.evaluation import evaluate
from harness.files import write_text
from harness.hashing import digest_text
from harness.reporting.outcomes import Outcomes
from harness.reporting.result import Result
from harness.scoring.checkpoint import Checkpoint, open_checkpoint
from harness.scoring.loading import loading
from harness.scoring.options import ModelOptions, model_location
from harness.tasks.task import load_config

WRITTEN_TOGETHER = 128


@dataclass(frozen=True)
class Steps:
    """The steps, on one set of processes and with one seed."""

    accelerator: Accelerator
    seed: int = 0

    def open(self, model: str | Path) -> Checkpoint:
        """A model's identity and tokenizer. Its weights stay in float32."""
        options = ModelOptions(dtype="float32")
        location = model_location(str(model), options)
        return open_checkpoint(location, options, str(self.accelerator.device))

    def open_encoder(self, model: str) -> Checkpoint:
        """The same, for a model that can take a multiple-choice head."""
        checkpoint = self.open(model)
        known = transformers.models.auto.modeling_auto.MODEL_FOR_MULTIPLE_CHOICE_MAPPING_NAMES
        if checkpoint.family not in known:
            cause = f"{checkpoint.name} cannot take a multiple-choice head."
            raise HarnessError(cause, "Use an encoder, such as distilbert/distilbert-base-uncased.")
        return checkpoint

    def train_explainer(
        self, human: Corpus, mode: Mode, settings: ExplainerTraining, folder: Path
    ) -> Record:
        """Fine-tune on human explanations, and keep the best checkpoint on held-out train rows."""
        checkpoint = self.open(settings.model)
        explainer.check_causal(checkpoint)
        questions = sorted(_enough(human.train), key=lambda question: digest_text(question.id))
        held = max(min(settings.validation_rows, len(questions) // 5), 1)

        def work() -> Record:
            torch.manual_seed(self.seed)
            writer = Explainer(checkpoint)
            answers = [q.answers[0] for q in questions] if mode == "rationalization" else None
            prompts = writer.prompts(questions, answers)
            texts = [question.explanation or "" for question in questions]

            def validate(step: int, steps: int) -> None:
                count = settings.checkpoints
                if step * count // steps > (step - 1) * count // steps:
                    written = writer.write(prompts[:held], WRITTEN_TOGETHER)
                    quality = {"step": step} | writer.quality(prompts[:held], written, texts[:held])
                    save_model(writer.model, writer.tokenizer, folder / f"step-{step}")
                    write_text(folder / f"step-{step}.json", json.dumps(quality))

            lesson = Lesson(
                writer.passages(prompts[held:], texts[held:], settings.max_length),
                length=lambda passage: len(passage.prompt) + len(passage.explanation),
                terms=lambda passage: len(passage.explanation),
                total_loss=explainer.total_loss,
            )
            args = writer.model, lesson, settings, self.seed, folder
            record = train(self.accelerator, *args, validate)
            return record | _keep_best(folder) if self.accelerator.is_main_process else {}

        return self._train(checkpoint, settings, {"mode": mode}, questions, folder, work)

    def train_classifier(
        self, questions: Sequence[Question], settings: Training, folder: Path
    ) -> Record:
        """Fine-tune a classifier. The last checkpoint is kept, so no tested row has a say."""
        checkpoint = self.open_encoder(settings.model)
        vocabulary = checkpoint.vocabulary

        def work() -> Record:
            lesson = classifier.lesson(vocabulary, _enough(questions), settings.max_length)
            torch.manual_seed(self.seed)
            with loading(checkpoint.location):
                model = transformers.AutoModelForMultipleChoice.from_pretrained(
                    checkpoint.location, dtype=torch.float32
                )
            record = train(self.accelerator, model, lesson, settings, self.seed, folder)
            if self.accelerator.is_main_process:
                save_model(model, vocabulary.tokenizer, folder)
            return record

        return self._train(checkpoint, settings, {}, questions, folder, work)

    def explain(
        self,
        plain: Corpus,
        model: str | Path,
        answerer: str | Path | None,
        folder: Path,
        human: Corpus | None = None,
        batch_size: int = WRITTEN_TOGETHER,
    ) -> tuple[Corpus, Record]:
        """Write a task whose questions have generated explanations. No label is read."""
        checkpoint, judge = self.open_explainer(model, answerer)
        mode = "rationalization" if judge else "reasoning"

        def work() -> Record:
            writer, questions = Explainer(checkpoint), [*plain.test, *plain.train]
            answers = classifier.predict(judge, questions) if judge else None
            prompts = writer.prompts(questions, answers)
            written = writer.write(prompts, batch_size, folder.name)
            done = [q._replace(explanation=e) for q, e in zip(questions, written, strict=True)]
            tested, summary = len(plain.test), f"{plain.summary}. With generated explanations"
            write_task(
                folder, Corpus(f"{plain.name}_{mode}", summary, done[tested:], done[:tested])
            )
            references = [question.explanation or "" for question in human.test] if human else None
            return (
                writer.quality(prompts[:tested], written[:tested], references) if references else {}
            )

        settings = {"mode": mode, "explainer": checkpoint.name, "classifier": judge and judge.name}
        inputs = [plain.splits, checkpoint.weights_id, judge and judge.weights_id]
        record = run_stage(self.accelerator, folder, settings, inputs, work)
        return load_explained(folder, plain) if plain.train else plain, record

    def open_explainer(
        self, model: str | Path, answerer: str | Path | None
    ) -> tuple[Checkpoint, Checkpoint | None]:
        """An explainer and, if it rationalizes, the classifier whose answers it explains."""
        checkpoint = self.open(model)
        stage = read_stage(Path(checkpoint.location)) or {}
        mode = stage.get("settings", {}).get("mode")
        if mode == "rationalization" and not answerer:
            cause = f"{checkpoint.name} rationalizes, so it needs an answer to explain."
            raise HarnessError(cause, "Add --classifier, a folder from train-classifier.")
        if mode == "reasoning" and answerer:
            raise HarnessError(f"{checkpoint.name} was trained to reason.", "Drop --classifier.")
        return checkpoint, self.open(answerer) if answerer else None

    def score(
        self, model: Path, corpus: Corpus, results: Path, *, oracle: bool = False
    ) -> tuple[Result, Outcomes]:
        """Evaluate a classifier as `harness eval` does."""
        path = corpus.path
        if path is None or (oracle and not load_config(path)[0].metadata.oracle):
            path = write_task(model / corpus.name, corpus, oracle=oracle)
        device = str(self.accelerator.device)
        found = evaluate([path], model, limit=corpus.limit, output_path=results, device=device)
        return found.results[0], found.outcomes[0]

    def _train(
        self,
        checkpoint: Checkpoint,
        settings: Training,
        extra: Record,
        questions: Sequence[Question],
        folder: Path,
        work: Callable[[], Record],
    ) -> Record:
        described = settings.model_dump() | extra | {"model": checkpoint.name, "seed": self.seed}
        described["precision"] = self.accelerator.mixed_precision
        inputs = [questions, checkpoint.weights_id]
        record = run_stage(self.accelerator, folder, described, inputs, work, in_every_process=True)
        if self.accelerator.is_main_process:
            for path in [folder / RESUME_FILE, *folder.glob("step-*")]:
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        return record


def load_explained(folder: Path, plain: Corpus) -> Corpus:
    """The questions of `plain`, with the explanations that `explain` wrote to a folder."""
    if not (folder / TASK_FILE).is_file():
        cause = f"{folder} is not a folder that `harness cage explain` wrote."
        raise HarnessError(cause, "Give one, or none, human-train or human.")
    return replace(matched(load_corpus(folder / TASK_FILE), plain, folder), limit=None)


def _enough(questions: Sequence[Question]) -> Sequence[Question]:
    if len(questions) < 2:
        raise HarnessError("Training needs two questions or more.", "Add rows, or raise --limit.")
    return questions


def _keep_best(folder: Path) -> Record:
    """The lowest sum of the ranks in BLEU and in perplexity wins; perplexity breaks a tie."""
    history = [json.loads(path.read_bytes()) for path in folder.glob("step-*.json")]
    history.sort(key=lambda entry: entry["perplexity"])
    ranks = rankdata([-entry["bleu"] for entry in history]) + range(len(history))
    best = history[int(ranks.argmin())]
    shutil.copytree(folder / f"step-{best['step']}", folder, dirs_exist_ok=True)
    return {"chosen": best, "checkpoints": sorted(history, key=lambda entry: entry["step"])}
