"""What a shared task scores, and by which rule: a start for a track's own choices."""

from typing import NamedTuple

from yakugo.messages import InputError, Message
from yakugo.metrics.catalog import WAT_METRICS
from yakugo.terms import LEMMA, LITERAL
from yakugo.terms.lemmas import has_lemmas


class Preset(NamedTuple):
    title: Message
    metrics: tuple[str, ...]
    """Keys of the catalogue. The first is the official one."""
    match: str

    @property
    def official(self) -> str:
        return self.metrics[0]

    def match_in(self, language: str) -> str:
        """Literal in a language without lemmas, as WMT matched Chinese."""
        return self.match if self.match == LITERAL or has_lemmas(language) else LITERAL


PRESETS = {
    "wat": Preset(Message("WAT's restricted translation"), WAT_METRICS, LITERAL),
    "wmt25": Preset(Message("WMT 2025, by sentence"), ("chrf++", "term_recall", "bleu"), LEMMA),
    "wmt25-documents": Preset(
        Message("WMT 2025, by document"), ("chrf++", "term_success", "bleu"), LITERAL
    ),
    "wmt26": Preset(Message("WMT 2026"), ("term_coverage", "chrf++", "bleu"), LEMMA),
}


def preset_named(name: str) -> Preset:
    key = str(name).strip().lower().replace("_", "-")
    if key not in PRESETS:
        raise InputError(
            "“{name}” is not a preset. Use one of {names}.",
            name=str(name),
            names=", ".join(PRESETS),
        )
    return PRESETS[key]
