"""Answer Queries once each: from the cache where it has them, else from the model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from tqdm import tqdm

from harness.scoring.batching import BatchRules, plan_batches
from harness.scoring.checkpoint import Checkpoint
from harness.scoring.query import Answer, Query, Tokens
from harness.scoring.runner import ModelFacts
from harness.scoring.store import NAME_KEY, PARAMETERS_KEY, Store, store_path
from harness.scoring.workers import Workers

_OPENING_TOKENS = 2


class Scorer:
    """Scores for one model. The model is loaded at the first Query that the cache lacks."""

    def __init__(
        self, checkpoint: Checkpoint, store: Store, workers: Workers, batch_size: int | None
    ) -> None:
        self.checkpoint, self.workers = checkpoint, workers
        self._store, self._batch_size = store, batch_size
        self._facts: ModelFacts | None = None
        self._expected: dict[Tokens, list[Query]] = defaultdict(list)  # by their opening
        self._answered_early: set[Query] = set()
        self.cached = self.computed = 0

    @property
    def parameters(self) -> int:
        """The model's size."""
        stored = {} if self._facts else dict(self._store.get([PARAMETERS_KEY]))
        return int(stored[PARAMETERS_KEY]) if stored else self._load().parameters

    def expect(self, queries: Iterable[Query]) -> None:
        """Learn of all the run's Queries, so that a prefix is computed once across its tasks."""
        if self.checkpoint.kind == "causal":
            for query in queries:
                self._expected[self._opening(query)].append(query)

    def answer(
        self, queries: Iterable[Query], progress: "tqdm[None]", foreseen: int
    ) -> dict[Query, Answer]:
        """Answer Queries, of which `progress` expects `foreseen` tokens to need the model."""
        asked = {query.key(): query for query in dict.fromkeys(queries)}
        answers = {asked[k]: np.frombuffer(v, np.float32) for k, v in self._store.get(list(asked))}
        missing = {query: key for key, query in asked.items() if query not in answers}
        early = self._answered_early.intersection(answers)
        self._answered_early -= early
        progress.total += sum(query.size for query in (*missing, *early)) - foreseen
        self.cached += len(answers) - len(early)
        self.computed += len(missing) + len(early)
        if missing:
            rules = self._load().rules
            relatives = self._relatives(missing, rules)
            self._answered_early.update(relatives)
            computed = self._compute(missing | relatives, rules, progress)
            answers.update(pair for pair in computed if pair[0] in missing)
        return answers

    def _opening(self, query: Query) -> Tokens:
        return query.tokens[: len(self.checkpoint.vocabulary.prefix) + _OPENING_TOKENS]

    def _relatives(self, queries: dict[Query, bytes], rules: BatchRules) -> dict[Query, bytes]:
        """The other unanswered Queries of the run that open as these do, with their keys."""
        if not self._expected:
            return {}
        openings = dict.fromkeys(map(self._opening, filter(rules.packs, queries)))
        found = {
            query.key(): query
            for opening in openings
            for query in self._expected.pop(opening, ())
            if query not in queries and rules.packs(query)
        }
        for key, _ in self._store.get(list(found)):
            del found[key]
        return {query: key for key, query in found.items()}

    def _compute(
        self, keys: dict[Query, bytes], rules: BatchRules, progress: "tqdm[None]"
    ) -> Iterator[tuple[Query, Answer]]:
        if not progress.n:
            progress.reset()
        for batch, answered in self.workers.answer(plan_batches(keys, rules, self.workers.count)):
            pairs = list(zip(batch, answered, strict=True))
            # A NaN may come from a passing fault, so it is never kept. Sums carry it.
            self._store.put((keys[q], a.tobytes()) for q, a in pairs if not np.isnan(a[0]))
            progress.update(sum(query.size for query in batch))
            yield from pairs
        self._store.flush()

    def _load(self) -> ModelFacts:
        if self._facts is None:
            self._facts = self.workers.load(self.checkpoint, self._batch_size)
            name = f"{self.checkpoint.name} ({self.checkpoint.dtype_name})"
            notes = {NAME_KEY: name, PARAMETERS_KEY: str(self._facts.parameters)}
            self._store.put((key, text.encode()) for key, text in notes.items())
        return self._facts


@contextmanager
def open_scorer(
    checkpoint: Checkpoint, workers: Workers, batch_size: int | None, *, cache: bool
) -> Iterator[Scorer]:
    """A Scorer whose Answers are saved and whose model is released, however the run ends."""
    store = Store(store_path(checkpoint.cache_key) if cache else None)
    try:
        yield Scorer(checkpoint, store, workers, batch_size)
    finally:
        workers.unload()
        store.close()
