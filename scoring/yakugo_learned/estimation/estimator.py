"""`Estimator`: a head on its encoders."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from yakugo.formats.files import each_one_line
from yakugo.languages import language_pair
from yakugo.limits import check_length, check_sentences
from yakugo.messages import InputError, Progress
from yakugo.metrics.shapes import strings
from yakugo.post_edits.changes import word_places
from yakugo.post_edits.measuring import BAD, OK, tokenizer_for
from yakugo_learned.devices import choose_device
from yakugo_learned.estimation.features import Features, Segment, extractor
from yakugo_learned.estimation.head import Head, damaged
from yakugo_learned.estimation.results import BEST, WORST, Estimate, Word
from yakugo_learned.estimation.ridge import Floats
from yakugo_learned.estimation.spans import as_spans

_DIGITS = 4


class Estimator:
    """Without a `head`, it has the shipped one; without a `device`, a GPU if there is one."""

    def __init__(self, head: Head | None = None, device: str | torch.device | None = None) -> None:
        self.head = head or Head.load()
        self._extract = extractor(self.head.reader, self.head.aligner, choose_device(device))

    def estimate(
        self,
        sources: Sequence[str],
        outputs: Sequence[str],
        pair: str,
        progress: Progress | None = None,
        *,
        tokenize: str | None = None,
    ) -> list[Estimate]:
        """Each depends on its own source and output alone. `tokenize` splits the words."""
        return self.estimate_into(sources, outputs, language_pair(pair)[1], progress, tokenize)

    def estimate_into(
        self,
        sources: Sequence[str],
        outputs: Sequence[str],
        language: str,
        progress: Progress | None = None,
        tokenize: str | None = None,
    ) -> list[Estimate]:
        """The encoders need not be told the source's language."""
        sources, outputs = clean(sources), clean(outputs)
        check_length(len(outputs), len(sources))
        pairs = list(zip(sources, outputs, strict=True))
        segments = {pair: segment_of(*pair, language, tokenize) for pair in pairs}
        found = {pair: _without_text(own) for pair, own in segments.items() if not all(pair)}
        wanted = [own for pair, own in segments.items() if pair not in found]
        for index, features in self.features(wanted, progress):
            found[wanted[index][:2]] = self._estimate(wanted[index], features)
        return [found[pair] for pair in pairs]

    def features(
        self, segments: Sequence[Segment], progress: Progress | None = None
    ) -> Iterator[tuple[int, Features]]:
        for done, (index, features) in enumerate(self._extract(segments), 1):
            sizes = self.head.sentences.weights.shape, self.head.words.weights.shape
            if sizes != (features.sentence.shape, features.words.shape[1:]):
                raise damaged("its weights do not fit its encoders")
            if progress:
                progress(done, len(segments))
            yield index, features

    def _estimate(self, segment: Segment, features: Features) -> Estimate:
        sound = features.soundness
        score = sentence_scores(self.head.sentences(features.sentence), sound.of_sentence)
        risks = word_risks(self.head.words(features.words), sound.of_words).round(_DIGITS)
        words = [
            Word(
                segment.output[start:end],
                start,
                end,
                risk,
                BAD if risk > self.head.threshold else OK,
            )
            for (start, end), risk in zip(segment.words.tolist(), risks.tolist(), strict=True)
        ]
        return Estimate(round(float(score), _DIGITS) + 0.0, words)  # No -0.0.


def sentence_scores(predicted: Floats, soundness: Floats | float) -> Floats:
    return WORST + (np.clip(predicted, WORST, BEST) - WORST) * soundness


def word_risks(predicted: Floats, soundness: Floats | float) -> Floats:
    return 1 - (1 - predicted.clip(0, 1)) * soundness


def clean(given: Sequence[str]) -> list[str]:
    """As the lines of a file are."""
    if (lines := strings(given)) is None:
        raise InputError("Give sources and outputs as lists, with one string for each sentence.")
    check_sentences(lines)
    return each_one_line(lines)


def segment_of(source: str, output: str, language: str, tokenize: str | None = None) -> Segment:
    [words] = tokenizer_for(language, tokenize)([output])
    places = as_spans(word_places(output, words))
    # A word that the tokeniser rewrote has no length. At the very end it would be in no passage.
    places[places[:, 0] == len(output)] -= 1
    return Segment(source, output, language, places)


def _without_text(segment: Segment) -> Estimate:
    """Nothing is a fair translation of nothing, and of nothing else."""
    words = [Word(segment.output[a:b], a, b, 1.0, BAD) for a, b in segment.words.tolist()]
    return Estimate(WORST if segment.source or segment.output else 0.0, words)
