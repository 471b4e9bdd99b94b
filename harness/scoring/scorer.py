"""Answer Queries once each: from the cache where it has them, else from the model."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from tqdm import tqdm

from harness.scoring.batching import plan_batches
from harness.scoring.checkpoint import Checkpoint
from harness.scoring.query import Answer, Query
from harness.scoring.runner import ModelFacts
from harness.scoring.store import NAME_KEY, PARAMETERS_KEY, Store, store_path
from harness.scoring.workers import Workers


class Scorer:
    """Scores for one model. The model is loaded at the first Query that the cache lacks."""

    def __init__(
        self, checkpoint: Checkpoint, store: Store, workers: Workers, batch_size: int | None
    ) -> None:
        self.checkpoint, self.workers = checkpoint, workers
        self._store, self._batch_size = store, batch_size
        self._facts: ModelFacts | None = None
        self.cached = self.computed = 0

    @property
    def parameters(self) -> int:
        """The model's size."""
        stored = None if self._facts else self._store.get([PARAMETERS_KEY]).get(PARAMETERS_KEY)
        return int(stored) if stored else self._load().parameters

    def answer(
        self, queries: Iterable[Query], progress: "tqdm[None]", foreseen: int
    ) -> dict[Query, Answer]:
        """Answer Queries, of which `progress` expects `foreseen` tokens to need the model."""
        keys = {query: query.key() for query in dict.fromkeys(queries)}
        stored = self._store.get(list(keys.values()))
        answers = {q: np.frombuffer(stored[k], np.float32) for q, k in keys.items() if k in stored}
        missing = [query for query in keys if query not in answers]
        progress.total += sum(query.size for query in missing) - foreseen
        self.cached += len(answers)
        self.computed += len(missing)
        if missing:
            batches = plan_batches(missing, self._load().rules, self.workers.count)
            if not progress.n:
                progress.reset()
            for batch, answered in self.workers.answer(batches):
                pairs = list(zip(batch, answered, strict=True))
                answers.update(pairs)
                # A NaN may come from a passing fault, so it is never kept. Sums carry it.
                self._store.put((keys[q], a.tobytes()) for q, a in pairs if not np.isnan(a[0]))
                progress.update(sum(query.size for query in batch))
            self._store.flush()
        return answers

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
