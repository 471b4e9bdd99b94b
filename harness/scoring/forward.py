"""One forward pass: a batch of Queries to the logits at the positions that they read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from harness.scoring.attention import PackedAttention, attend
from harness.scoring.classifier import classifier_inputs
from harness.scoring.kernels import Product, default_product
from harness.scoring.layout import Ints, padded_grid, prefix_forest, side_by_side
from harness.scoring.query import Kind, Query
from harness.scoring.shortcuts import Activations, Rows, Shortcuts


@dataclass(frozen=True)
class Path:
    """Which shortcuts a model's passes take. The default is none."""

    product: Product = default_product
    cut_head: bool = False
    # After this many attention calls, tokens no longer mix, so only the read ones are computed.
    last_attention: int | None = None
    packed: bool = False  # lengths may differ: in one row or, for a seq2seq model's sources, padded
    grouped_keys: bool = False  # keys that heads share are not copied for each
    share_first_layer: bool = False
    fused: Activations | None = None


class Pass:
    """A forward pass. `logits[rows[i]]` belongs to the i-th position read, Query by Query."""

    def __init__(self, model: Any, kind: Kind, queries: Sequence[Query], path: Path) -> None:
        self._model, self._path, self._queries = model, path, queries
        self._shortcuts = Shortcuts(path.product, path.fused)
        if kind == "classifier":
            self.rows: Ints = np.arange(len(queries))
            self.logits, self.attention_calls = self._classify(), 0
            return
        if path.last_attention is not None:
            self._shortcuts.attention = attend
        if kind == "seq2seq":
            inputs, paths = self._seq2seq_inputs()
            shape = tuple(inputs["decoder_input_ids"].shape)
        else:
            inputs, paths = self._inputs(kind)
            shape = tuple(inputs["input_ids"].shape)
        places = [at[p] for query, at in zip(queries, paths, strict=True) for p in query.positions]
        read, rows = np.unique(places, return_inverse=True)
        self.rows = rows
        self._read = self._tensor(read)
        if path.last_attention is not None and kind != "seq2seq":
            self._shortcuts.rows = Rows.only(shape, self._read)
            self._shortcuts.rows_from = path.last_attention
        self.logits = self._run(inputs, shape)
        self.attention_calls = self._shortcuts.attention_calls
        self.fusable = self._shortcuts.fusable

    def _tensor(self, values: Any) -> Tensor:
        return torch.as_tensor(values, dtype=torch.long).to(self._model.device)

    def _classify(self) -> Tensor:
        inputs = classifier_inputs(self._model.config, self._queries)
        with self._shortcuts:
            logits: Tensor = self._model(**{k: self._tensor(v) for k, v in inputs.items()})[0]
        return logits

    def _inputs(self, kind: Kind) -> tuple[dict[str, Any], list[Sequence[int]]]:
        sequences = [query.tokens for query in self._queries]
        inputs: dict[str, Any] = {"use_cache": False} if kind == "causal" else {}
        trees = self._path.packed and kind == "causal"
        forest = prefix_forest(self._queries) if trees else side_by_side(sequences)
        tokens = self._tensor(forest.tokens)
        is_grid = not trees and len(set(map(len, sequences))) == 1
        tokens = tokens.view(-1, len(sequences[0]) if is_grid else len(tokens))
        if self._path.share_first_layer:
            placed = forest.tokens * len(forest.tokens) + forest.depths
            _, firsts, same = np.unique(placed, return_index=True, return_inverse=True)
            self._shortcuts.first_rows = self._rows(same.reshape(tokens.shape), firsts)
        if is_grid:
            return inputs | {"input_ids": tokens}, forest.paths
        self._shortcuts.attention = PackedAttention(forest.attention_blocks())
        self._shortcuts.grouped_keys = self._path.grouped_keys
        # RoBERTa's family numbers positions from its padding id on.
        embeddings = getattr(self._model.base_model, "embeddings", None)
        offset = getattr(embeddings, "padding_idx", None)
        inputs["position_ids"] = self._tensor(
            forest.depths + (0 if offset is None else offset + 1)
        )[None]
        # The model is given this in place of a mask, so that it builds none of its own.
        placeholder = torch.zeros(1, 1, 1, 1, device=tokens.device, dtype=self._model.dtype)
        inputs["attention_mask"] = placeholder.expand(1, 1, tokens.numel(), tokens.numel())
        return inputs | {"input_ids": tokens}, forest.paths

    def _seq2seq_inputs(self) -> tuple[dict[str, Any], list[Sequence[int]]]:
        """The encoder reads each source once. The decoder's layers see each prefix once."""
        queries = self._queries
        sources = side_by_side([query.source for query in queries])
        source_rows, is_source = padded_grid(sources.paths)
        mask = None if is_source.all() else self._tensor(is_source)
        _, distinct, repeats = np.unique(source_rows[:, 0], return_index=True, return_inverse=True)
        with self._shortcuts:
            encoded = self._model.get_encoder()(
                input_ids=self._tensor(sources.tokens[source_rows[distinct]]),
                attention_mask=None if mask is None else mask[self._tensor(distinct)],
            )
        states = encoded.last_hidden_state = encoded[0][self._tensor(repeats)]
        # A decoder looks only left, so whatever fills a short row changes nothing.
        forest = prefix_forest(queries)
        nodes, _ = padded_grid(forest.paths)
        first_places = np.unique(nodes, return_index=True)[1]
        if self._path.last_attention is not None:
            first_sources = np.unique(source_rows, return_index=True)[1]
            self._shortcuts.repeated = states, self._rows(source_rows, first_sources)
            self._shortcuts.rows = self._rows(nodes, first_places)
        inputs = {"encoder_outputs": encoded, "attention_mask": mask, "use_cache": False}
        paths = [first_places[list(path)].tolist() for path in forest.paths]
        return inputs | {"decoder_input_ids": self._tensor(forest.tokens[nodes])}, paths

    def _rows(self, stand_ins: Ints, computed: Ints) -> Rows:
        return Rows(stand_ins.shape, self._tensor(computed), self._tensor(stand_ins.ravel()))

    def _run(self, inputs: dict[str, Any], shape: tuple[int, ...]) -> Tensor:
        was_cut = False

        def cut(_: Any, arguments: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            nonlocal was_cut
            if tuple(arguments[0].shape[:-1]) != shape:
                return arguments
            was_cut, self._shortcuts.rows = True, None
            hidden = arguments[0].flatten(0, 1)
            return hidden[self._read.to(hidden.device)][None], *arguments[1:]

        # Cutting at the head's last layer keeps its transform and any scaling of the logits.
        head = self._model.get_output_embeddings() if self._path.cut_head else None
        hook = head.register_forward_pre_hook(cut) if head is not None else None
        try:
            with self._shortcuts:
                logits: Tensor = self._model(**inputs, return_dict=True)[0].flatten(0, 1)
        finally:
            if hook:
                hook.remove()
        return logits if was_cut else logits[self._read.to(logits.device)]
