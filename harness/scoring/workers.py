"""Who runs the batches: this process alone, or every process of a distributed launch.

The first process does everything else (tasks, cache, results) and hands each of the others one
batch at a time. So no item can be lost or repeated, and machines need share no disk.
"""

import os
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from torch import distributed

from harness.errors import HarnessError, first_line
from harness.memory import reused_pages
from harness.scoring.checkpoint import Checkpoint, open_checkpoint
from harness.scoring.options import ModelOptions
from harness.scoring.query import Answer, Query
from harness.scoring.runner import ModelFacts, Runner

_PATIENCE = timedelta(days=1)  # the others wait while the first downloads and tokenizes


class Workers:
    """One process."""

    count = 1

    def __init__(self, device: str | None = None) -> None:
        self.device = device
        self._runner: Runner | None = None

    def load(self, checkpoint: Checkpoint, batch_size: int | None) -> ModelFacts:
        """Load a model in place of the last one."""
        self.unload()
        self._runner = Runner(checkpoint, batch_size)
        return self._runner.facts

    def unload(self) -> None:
        """Let go of the model."""
        self._runner = None

    def answer(self, batches: list[list[Query]]) -> Iterator[tuple[list[Query], list[Answer]]]:
        """Each batch with its Answers, as soon as they are known."""
        for batch in batches:
            yield batch, self._answer(batch)

    def _answer(self, batch: list[Query]) -> list[Answer]:
        return self._runner.answer(batch) if self._runner and batch else []


class _Load(NamedTuple):
    location: str
    options: ModelOptions
    batch_size: int | None
    cache_key: str


class _Stop(NamedTuple):
    status: int


class _Failure(NamedTuple):
    message: str


class LaunchedWorkers(Workers):
    """The processes that `accelerate launch` or `torchrun` started."""

    def __init__(self, device: str | None) -> None:
        import torch
        from accelerate import PartialState

        on_cpu = device == "cpu" or not torch.cuda.is_available()
        state = PartialState(cpu=on_cpu)
        super().__init__(str(state.device))
        self.count, self.rank = state.num_processes, state.process_index
        if self.count != int(os.environ["WORLD_SIZE"]):
            raise HarnessError("accelerate did not join the launched processes into one group.")
        # Only small Python objects travel, so gloo serves on GPUs too.
        self._group = distributed.new_group(backend="gloo", timeout=_PATIENCE)

    def load(self, checkpoint: Checkpoint, batch_size: int | None) -> ModelFacts:
        """Load a model in every process."""
        if checkpoint.options.parallelize:
            raise HarnessError("parallelize=true uses every GPU from one process.", "Launch one.")
        order = _Load(checkpoint.location, checkpoint.options, batch_size, checkpoint.cache_key)
        facts: list[ModelFacts] = self._round([order] * self.count)
        return min(facts, key=lambda fact: fact.rules.packable_length)

    def answer(self, batches: list[list[Query]]) -> Iterator[tuple[list[Query], list[Answer]]]:
        """Hand out one batch to each process, round after round."""
        for start in range(0, len(batches), self.count):
            dealt = batches[start : start + self.count]
            yield from zip(
                dealt, self._round(dealt + [[]] * (self.count - len(dealt))), strict=False
            )

    @reused_pages()
    def serve(self) -> int:
        """The life of every process but the first. Returns the first one's exit status."""
        while not isinstance(order := self._receive(None), _Stop):
            self._report(self._obey(order))
        distributed.destroy_process_group()
        return order.status

    def stop(self, status: int) -> None:
        """Tell the others to exit."""
        self._receive([_Stop(status)] * self.count)
        distributed.destroy_process_group()

    def _round(self, orders: list[Any]) -> list[Any]:
        try:
            replies = self._report(self._obey(self._receive(orders)))
        except RuntimeError as error:
            cause = f"Lost contact with another process: {first_line(error)}."
            raise HarnessError(cause, "Run the command again to go on from the cache.") from None
        for rank, reply in enumerate(replies):
            if isinstance(reply, _Failure):
                raise HarnessError(f"Process {rank}: {reply.message}")
        return replies

    def _receive(self, orders: list[Any] | None) -> Any:
        received = [None]
        distributed.scatter_object_list(received, orders, src=0, group=self._group)
        return received[0]

    def _report(self, reply: Any) -> list[Any]:
        replies = [None] * self.count
        distributed.gather_object(reply, None if self.rank else replies, dst=0, group=self._group)
        return replies

    def _obey(self, order: _Load | list[Query]) -> Any:
        """A failure travels back as a value, so that nobody is left waiting."""
        try:
            if not isinstance(order, _Load):
                return self._answer(order)
            checkpoint = open_checkpoint(order.location, order.options, self.device)
            if checkpoint.cache_key != order.cache_key:
                cause = f"its copy of {order.location} or of transformers is not the first one's."
                raise HarnessError(cause, "Use the same on every machine.")
            return Workers.load(self, checkpoint, order.batch_size)
        except Exception as error:
            return _Failure(str(error) if isinstance(error, HarnessError) else repr(error))
