"""A causal LM as an explainer: its prompts, its loss, and what it writes."""

import math
import sys
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import sacrebleu
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm
from transformers import GenerationConfig

from harness.cage.questions import Question
from harness.errors import HarnessError
from harness.memory import reused_pages
from harness.scoring.borrowing import borrowed
from harness.scoring.checkpoint import Checkpoint
from harness.scoring.kernels import choose_product
from harness.scoring.query import Tokens
from harness.scoring.shortcuts import Shortcuts
from harness.tasks.rendering import LIKE_A_BLANK

NEW_TOKENS = 20
_SCORED_TOGETHER = 32


class Passage(NamedTuple):
    """A prompt, and the explanation and end token that follow it."""

    prompt: Tokens
    explanation: Tokens


def prompt_text(question: Question, answer: int | None) -> str:
    """The paper's prompt: for reasoning or, given an answer to explain, for rationalization."""
    *others, last = question.choices
    asked = f"{', '.join([question.text, *others])}, or {last}?"
    return f"{asked} " + (
        "commonsense says" if answer is None else f"{question.choices[answer]} because"
    )


def total_loss(model: Any, passages: Sequence[Passage]) -> Tensor:
    """The summed loss of the explanations' tokens. The head runs on those alone."""
    inner = getattr(model, "module", model)
    rows = [torch.tensor(passage.prompt + passage.explanation) for passage in passages]
    ids = pad_sequence(rows, batch_first=True).to(inner.device)  # no token looks right, at padding
    places = torch.arange(1, ids.shape[1])
    spans = torch.tensor([(len(p.prompt), len(row)) for p, row in zip(passages, rows, strict=True)])
    read = ((places >= spans[:, :1]) & (places < spans[:, 1:])).to(ids.device)
    head = inner.get_output_embeddings()
    with head.register_forward_pre_hook(lambda _, inputs: (inputs[0][read][None],)):
        logits = model(input_ids=ids[:, :-1], use_cache=False).logits
    picked = logits[0] if logits.shape[:2] == (1, int(read.sum())) else logits[read]
    return torch.nn.functional.cross_entropy(picked.float(), ids[:, 1:][read], reduction="sum")


def check_causal(checkpoint: Checkpoint) -> None:
    """Refuse a model that cannot write."""
    if checkpoint.kind != "causal":
        cause = f"{checkpoint.name} is a {checkpoint.kind} model."
        raise HarnessError(cause, "An explainer is a causal LM, such as distilbert/distilgpt2.")


class Explainer:
    """A loaded causal LM with its tokenizer."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        check_causal(checkpoint)
        self._vocabulary, self.tokenizer = checkpoint.vocabulary, checkpoint.vocabulary.tokenizer
        self.model = checkpoint.load()
        if self.tokenizer.eos_token_id is None:  # as in the first GPT
            self.tokenizer.add_special_tokens({"eos_token": "<|end|>"})
            self.model.resize_token_embeddings(len(self.tokenizer))
        self._end: int = self.tokenizer.eos_token_id

    def prompts(self, questions: Sequence[Question], answers: Sequence[int] | None) -> list[Tokens]:
        """Each question's prompt. `answers` are those to rationalize."""
        texts = [prompt_text(q, answers[n] if answers else None) for n, q in enumerate(questions)]
        prompts = [self._vocabulary.prefix + tuple(e.ids) for e in self._vocabulary.encode(texts)]
        for question, prompt in zip(questions, prompts, strict=True):
            if len(prompt) + NEW_TOKENS > self._vocabulary.max_length:
                raise HarnessError(
                    f"Question {question.id} has {len(prompt):,} tokens, too many for this model.",
                    "Leave it out with doc_filter, or use a model with a longer context.",
                )
        return prompts

    def passages(
        self, prompts: Sequence[Tokens], explanations: Sequence[str], max_length: int = sys.maxsize
    ) -> list[Passage]:
        """Prompts with their explanations. Only an explanation is ever shortened."""
        limit = min(max_length, self._vocabulary.max_length)
        encodings = self._vocabulary.encode([f" {text.strip()}" for text in explanations])
        return [
            Passage(prompt, (*encoding.ids, self._end)[: max(limit - len(prompt), NEW_TOKENS)])
            for prompt, encoding in zip(prompts, encodings, strict=True)
        ]

    @reused_pages()
    def write(self, prompts: Sequence[Tokens], batch_size: int, label: str = "") -> list[str]:
        """Greedy explanations. A batch holds prompts of one length, so there is no padding."""
        by_length = defaultdict(list)
        for prompt in sorted(set(prompts)):
            by_length[len(prompt)].append(prompt)
        written: dict[Tokens, str] = {}
        product = choose_product("auto", self.model.device, self.model.dtype)
        # The checkpoint's own settings may ask for sampling or penalties.
        self.model.generation_config = GenerationConfig(
            max_new_tokens=NEW_TOKENS, eos_token_id=self._end, pad_token_id=self._end
        )
        interval = 0.2 if sys.stderr.isatty() else 30
        bar = tqdm(desc=label, total=len(set(prompts)), mininterval=interval, disable=not label)
        with borrowed(self.model), bar, Shortcuts(product):
            for group in by_length.values():
                for start in range(0, len(group), batch_size):
                    batch = group[start : start + batch_size]
                    ids = torch.tensor(batch, device=self.model.device)
                    output = self.model.generate(ids, attention_mask=torch.ones_like(ids))
                    texts = map(self._text, output[:, ids.shape[1] :].tolist())
                    written.update(zip(batch, texts, strict=True))
                    bar.update(len(batch))
        return [written[prompt] for prompt in prompts]

    def quality(
        self, prompts: Sequence[Tokens], written: Sequence[str], references: Sequence[str]
    ) -> dict[str, float]:
        """The BLEU of what was written, and the perplexity of the human explanations."""
        passages = sorted(self.passages(prompts, references), key=lambda p: len(p.prompt))
        with borrowed(self.model):
            loss = sum(
                float(total_loss(self.model, passages[start : start + _SCORED_TOGETHER]))
                for start in range(0, len(passages), _SCORED_TOGETHER)
            )
        bleu = sacrebleu.corpus_bleu(written, [references], lowercase=True, force=True).score
        mean_loss = loss / sum(len(passage.explanation) for passage in passages)
        return {"bleu": bleu, "perplexity": math.exp(min(mean_loss, 700))}

    def _text(self, ids: list[int]) -> str:
        """One line, in which nothing reads as a task's blank."""
        text = self.tokenizer.decode(ids, skip_special_tokens=True)
        return " ".join(LIKE_A_BLANK.sub("___", text).split())
