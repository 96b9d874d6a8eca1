"""BERTScore (Zhang et al. 2020): the F1 of matching each token with its nearest in the other text.

Nearly all of its time is the encoder's, so each distinct sentence is encoded once, with no padding.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import torch

from yakugo.messages import InputError, naming
from yakugo_learned.encoder_states import Ids, states_of
from yakugo_learned.encoders import load_encoder

WINDOW_BYTES = 2**27
"""Of token vectors. The sentences that fill this are sorted into batches, matched and let go."""
KEPT_BYTES = 2**28
"""Of the references' vectors, for the next output that comes."""
_TOKENIZED_AT_ONCE = 32


class Encoded(NamedTuple):
    vectors: torch.Tensor
    """[..., token, dimension], of unit length."""
    weights: torch.Tensor
    """[token]: equal shares, but none for the marks around a sentence."""


class BertScorer:
    """One model, cut off above `layer`. Layer 0 is its embeddings."""

    def __init__(self, model: str, layer: int, device: str | None = None) -> None:
        self._tokenizer, self._network = load_encoder(model, layer, device)
        config = self._network.config
        if config.is_encoder_decoder or self._tokenizer.cls_token is None:
            with naming(model):
                raise InputError("BERTScore needs an encoder of BERT's kind, such as RoBERTa.")
        if self._tokenizer.model_max_length > config.max_position_embeddings:
            # RoBERTa's first two positions are not used.
            self._tokenizer.model_max_length = config.max_position_embeddings - 2
        self._token_bytes = config.hidden_size * self._network.dtype.itemsize
        self._kept: dict[Ids, Encoded] = {}
        self._kept_tokens = 0

    @torch.inference_mode()
    def scores(self, outputs: Sequence[str], references: Sequence[Sequence[str]]) -> list[float]:
        """Each output's F1 against the best of its references. Any systems' may be mixed."""
        scores = [0.0] * len(outputs)
        for window in self._windows(outputs, references):
            found = self._encode(chain.from_iterable(chain.from_iterable(window.values())))
            pairs = dict.fromkeys(chain.from_iterable(window.values()))
            matched = torch.stack([f1(found[a], found[b]) for a, b in pairs]).tolist()
            score_of = dict(zip(pairs, matched, strict=True))
            for index, own in window.items():
                scores[index] = max(map(score_of.__getitem__, own))
            self._keep({reference: found[reference] for _, reference in pairs})
            del found  # Before the next window's are made.
        return scores

    def _windows(
        self, outputs: Sequence[str], references: Sequence[Sequence[str]]
    ) -> Iterator[dict[int, list[tuple[Ids, Ids]]]]:
        """Segments' pairs of output and reference. Those that share a reference come together."""
        order = sorted(
            (index for index, line in enumerate(outputs) if line and references[index]),
            key=lambda index: (tuple(references[index]), outputs[index]),
        )
        window: dict[int, list[tuple[Ids, Ids]]] = {}
        sentences: set[Ids] = set()
        size = 0
        for start in range(0, len(order), _TOKENIZED_AT_ONCE):
            run = order[start : start + _TOKENIZED_AT_ONCE]
            lines = list({line for index in run for line in (outputs[index], *references[index])})
            ids = dict(zip(lines, token_ids(self._tokenizer, lines), strict=True))
            window |= {i: [(ids[outputs[i]], ids[line]) for line in references[i]] for i in run}
            size += sum(map(len, set(ids.values()) - sentences)) * self._token_bytes
            sentences.update(ids.values())
            if size >= WINDOW_BYTES or run[-1] == order[-1]:
                yield window
                window, sentences, size = {}, set(), 0

    def _encode(self, sentences: Iterable[Ids]) -> dict[Ids, Encoded]:
        wanted = dict.fromkeys(sentences)
        found = {ids: self._kept[ids] for ids in wanted if ids in self._kept}
        new = [ids for ids in wanted if ids not in found]
        for (batch, ids), states in states_of(self._network, new, [-1]):
            found.update(zip(batch, encoded(self._tokenizer, ids, states[:, 0]), strict=True))
        return found

    def _keep(self, references: dict[Ids, Encoded]) -> None:
        """The oldest make room. Each is copied, or it would keep its whole batch alive."""
        for ids, (vectors, weights) in references.items():
            if ids not in self._kept:
                self._kept[ids] = Encoded(vectors.clone(), weights.clone())
                self._kept_tokens += len(ids)
        while self._kept_tokens * self._token_bytes > KEPT_BYTES:
            self._kept_tokens -= len(self._kept.pop(next(iter(self._kept))).weights)


def f1(output: Encoded, reference: Encoded) -> torch.Tensor:
    """0 if either is empty."""
    similarity = (output.vectors @ reference.vectors.mT).clamp_(min=0)
    precision = similarity.amax(-1) @ output.weights
    recall = similarity.amax(-2) @ reference.weights
    return (2 * precision * recall / (precision + recall)).nan_to_num_(0)


def token_ids(tokenizer: Any, lines: Sequence[str]) -> list[Ids]:
    found = tokenizer(
        [line.strip() for line in lines], truncation=True, return_attention_mask=False
    )
    return list(map(tuple, found["input_ids"]))


def encoded(tokenizer: Any, ids: torch.Tensor, states: torch.Tensor) -> list[Encoded]:
    """Of a batch: `ids` is [sentence, token], and `states` [sentence, ..., token, dimension]."""
    counted = (ids != tokenizer.cls_token_id) & (ids != tokenizer.sep_token_id)
    weights = counted / counted.sum(-1, keepdim=True).clamp(min=1)
    return list(map(Encoded, torch.nn.functional.normalize(states, dim=-1), weights))
