"""BERTScore's F1, from 0 to 1, equal to the `bert-score` package's with no idf and no rescaling."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import Any, Self

from yakugo.messages import InputError, Message
from yakugo.metrics.batched import Batched, Segment, needing_torch
from yakugo.terms import TermRule

LAYERS = {
    "LaBSE": 11,
    # These are the bert-score package's.
    "bert-base-multilingual-cased": 9,
    "bert-base-chinese": 8,
    "bert-base-uncased": 9,
    "distilbert-base-uncased": 5,
    "distilbert-base-multilingual-cased": 5,
    "roberta-base": 10,
    "roberta-large": 17,
    "xlm-roberta-base": 9,
    "xlm-roberta-large": 17,
    "deberta-xlarge-mnli": 40,
}
"""The layer that a model is read at, unless another is chosen."""


class BertScore(Batched):
    key = "bertscore"
    title = "BERTScore"
    description = Message("How near in meaning its words are to the reference's, from 0 to 1.")
    options = {"model": str, "layer": int}
    model = "sentence-transformers/LaBSE"
    layer = LAYERS["LaBSE"]

    def configured(self, options: Mapping[str, Any]) -> Self:
        if "model" in options and "layer" not in options:
            name = PurePath(str(options["model"])).name
            if name not in LAYERS:
                raise InputError(
                    "No layer is known to suit BERTScore with {model}. Set the option “layer” too.",
                    model=name,
                )
            options = {**options, "layer": LAYERS[name]}
        return super().configured(options)

    def signature_under(self, rule: TermRule) -> str:
        """It is public, so a folder's path is only digested."""
        name, path = self.model, PurePath(self.model)
        if path.is_absolute():
            name = f"{path.name}-{hashlib.sha256(str(path).encode()).hexdigest()[:6]}"
        return f"bertscore:{name}-L{self.layer}"

    def score(self, segments: Sequence[Segment], language: str) -> Sequence[float]:
        outputs = [segment.output for segment in segments]
        references = [segment.references for segment in segments]
        return _scorer(self.model, self.layer).scores(outputs, references)


@lru_cache(maxsize=1)
def _scorer(model: str, layer: int) -> Any:
    with needing_torch(BertScore.title):
        from yakugo_learned.bertscore import BertScorer
    return BertScorer(model, layer)
