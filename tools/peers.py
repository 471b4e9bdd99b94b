"""Other tools, each asked for the log-probabilities of the same choices in the same prompts."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import torch
import transformers

from harness.tasks.items import BLANK

Scores = list[list[float]]


class Row(NamedTuple):
    """A prompt. Without a blank, each choice follows it after a space; without a text, alone."""

    text: str
    choices: tuple[str, ...]


Peer = Callable[[Sequence[Row], int], Scores]


class Peers:
    """The peers of one model. Each method takes rows and a batch size."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model, self._tokenizer = model, tokenizer
        self._is_masked = tokenizer.mask_token is not None
        self._token_of: dict[str, int] = {}
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        tokenizer.padding_side = "right"

    @torch.no_grad()
    def plain_loop(self, rows: Sequence[Row], batch_size: int) -> Scores:
        """One-token choices at a blank, with transformers alone and batches sorted by length."""
        texts = [
            self._masked(row) if self._is_masked else row.text.partition(BLANK)[0].rstrip()
            for row in rows
        ]
        scores: Scores = [[] for _ in rows]
        for batch in _sorted_batches(self._tokenizer(texts)["input_ids"], batch_size):
            inputs = self._tokenizer([texts[i] for i in batch], padding=True, return_tensors="pt")
            logits = self._model(**inputs.to(self._model.device)).logits
            if self._is_masked:
                read = logits[inputs["input_ids"] == self._tokenizer.mask_token_id]
            else:
                read = logits[range(len(batch)), inputs["attention_mask"].sum(dim=1) - 1]
            for index, logprobs in zip(batch, read.float().log_softmax(dim=1).cpu(), strict=True):
                scores[index] = logprobs[self._ids(rows[index])].tolist()
        return scores

    def pipeline(self, rows: Sequence[Row], batch_size: int) -> Scores:
        """The fill-mask pipeline. It takes one list of targets a call."""
        fill = transformers.pipeline("fill-mask", model=self._model, tokenizer=self._tokenizer)
        scores: Scores = [[] for _ in rows]
        for choices in {row.choices for row in rows}:
            batch = [index for index, row in enumerate(rows) if row.choices == choices]
            ids, texts = self._ids(rows[batch[0]]), [self._masked(rows[i]) for i in batch]
            targets = self._tokenizer.convert_ids_to_tokens(ids)
            found: Any = fill(texts, targets=targets, top_k=len(ids), batch_size=batch_size)
            for index, guesses in zip(batch, found if len(batch) > 1 else [found], strict=True):
                odds = {guess["token"]: guess["score"] for guess in guesses}
                scores[index] = torch.tensor([odds[token] for token in ids]).log().tolist()
        return scores

    def minicons_cloze(self, rows: Sequence[Row], batch_size: int) -> Scores:
        """The distribution at a blank, from minicons."""
        scores: Scores = [[] for _ in rows]
        for batch in _sorted_batches([row.text for row in rows], batch_size):
            queries = [(rows[i].text.replace(BLANK, "placeholder"), "placeholder") for i in batch]
            found = self._minicons.cloze_distribution(queries)
            for index, logprobs in zip(batch, found, strict=True):
                scores[index] = logprobs[self._ids(rows[index])].tolist()
        return scores

    def minicons(self, rows: Sequence[Row], batch_size: int) -> Scores:
        """Whole sentences, from minicons."""
        how = {"PLL_metric": "within_word_l2r"} if self._is_masked else {"bos_token": True}

        def score(sentences: list[str]) -> list[float]:
            return list(self._minicons.sequence_score(sentences, lambda x: x.sum().item(), **how))

        return _whole_sentences(rows, batch_size, score)

    def lm_pub_quiz(self, rows: Sequence[Row], batch_size: int) -> Scores:
        """Whole sentences, from lm-pub-quiz."""
        from lm_pub_quiz import CausalLMEvaluator, MaskedLMEvaluator

        kind = MaskedLMEvaluator if self._is_masked else CausalLMEvaluator
        quiz = kind(model=self._model, tokenizer=self._tokenizer, device=self._model.device)

        def score(sentences: list[str]) -> list[float]:
            batch, masks = quiz.encode(sentences, span_roles=[])
            found = quiz.score_statements(batch, scoring_masks=masks, batch_size=batch_size)
            return list(map(sum, found))

        return _whole_sentences(rows, batch_size, score)

    def lm_eval(self, rows: Sequence[Row], batch_size: int) -> Scores:
        """The model layer of lm-eval, without its task loading or metrics."""
        from lm_eval.api.instance import Instance
        from lm_eval.models.huggingface import HFLM

        requests = [
            Instance("loglikelihood", {}, (context, " " * bool(context) + choice), 0)
            for row in rows
            for context in [row.text.partition(BLANK)[0].rstrip()]
            for choice in row.choices
        ]
        model = HFLM(self._model, tokenizer=self._tokenizer, batch_size=batch_size)
        found = iter(model.loglikelihood(requests, disable_tqdm=True))
        return [[next(found)[0] for _ in row.choices] for row in rows]

    @cached_property
    def _minicons(self) -> Any:
        from minicons import scorer

        self._tokenizer.batch_encode_plus = self._tokenizer  # transformers 5 dropped the method
        kind = scorer.MaskedLMScorer if self._is_masked else scorer.IncrementalLMScorer
        return kind(self._model, str(self._model.device), self._tokenizer)

    def _masked(self, row: Row) -> str:
        return row.text.replace(BLANK, self._tokenizer.mask_token)

    def _ids(self, row: Row) -> list[int]:
        for choice in set(row.choices) - self._token_of.keys():
            (self._token_of[choice],) = self._tokenizer.encode(
                f" {choice}", add_special_tokens=False
            )
        return [self._token_of[choice] for choice in row.choices]


def largest_gap(first: Scores, second: Scores) -> float:
    """The largest difference between two tools' log-probabilities."""
    pairs = (pair for a, b in zip(first, second, strict=True) for pair in zip(a, b, strict=True))
    return max(abs(x - y) for x, y in pairs)


def _sorted_batches(sequences: Sequence[Sequence[Any]], size: int) -> Iterator[list[int]]:
    order = sorted(range(len(sequences)), key=lambda index: len(sequences[index]))
    for start in range(0, len(order), size):
        yield order[start : start + size]


def _whole_sentences(
    rows: Sequence[Row], batch_size: int, score: Callable[[list[str]], list[float]]
) -> Scores:
    sentences = list({choice for row in rows for choice in row.choices})
    found: dict[str, float] = {}
    for batch in _sorted_batches(sentences, batch_size):
        texts = [sentences[index] for index in batch]
        found.update(zip(texts, score(texts), strict=True))
    return [[found[choice] for choice in row.choices] for row in rows]
