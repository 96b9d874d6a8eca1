"""What a model does for a user who revises: translate again, offer alternatives, find sources."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from yakugo.languages import is_language
from yakugo.messages import InputError, Message
from yakugo.termlists.pairs import overlap
from yakugo.terms import TermRule
from yakugo.terms.words import Span
from yakugo_baselines.constraints import Constraints, Phrase, one_line
from yakugo_baselines.revising.alignment import best_span
from yakugo_baselines.revising.draft import Draft
from yakugo_baselines.revising.memory import Correction
from yakugo_baselines.revising.versions import Change, changes, words
from yakugo_baselines.sentences import Sentence, collect_sentences, constrain
from yakugo_baselines.systems import DEFAULT_BEAM
from yakugo_baselines.translator import Translator

_ALTERNATIVES_BEAM = 12
_ANCHOR_WORDS = 2
"""How many of the words after a phrase its alternatives must lead to."""


@dataclass(frozen=True)
class Revision:
    draft: Draft
    changes: list[Change]
    warnings: list[Message]
    seconds: float


class Reviser:
    """It keeps nothing between calls: a draft holds all that the user has done."""

    def __init__(self, translator: Translator, beam: int = DEFAULT_BEAM) -> None:
        self._translator, self._searcher, self._beam = translator, translator.searcher(), beam
        self.languages = translator.languages

    def warm_up(self) -> None:
        """Build the tables that the first request would wait for."""
        self.revise("1", Draft(self.languages[1], "a b", ((2, 3),), 1, ("c",)), ["d"])

    def revise(
        self, source: str, draft: Draft, terms: Sequence[str] = (), rule: TermRule | None = None
    ) -> Revision:
        return self.revise_all([source], [draft], [terms], rule)[0]

    def revise_all(
        self,
        sources: Sequence[str],
        drafts: Sequence[Draft],
        terms: Sequence[Sequence[str]] | None = None,
        rule: TermRule | None = None,
    ) -> list[Revision]:
        """In batches. Each revision has the warnings and the seconds of the whole call."""
        if any(not is_language(draft.language, self.languages[1]) for draft in drafts):
            raise InputError("The draft is not in {language}.", language=self.languages[1])
        listed = zip(terms or [()] * len(drafts), drafts, strict=True)
        result = self._translator.translate(
            sources,
            [[*own, *draft.wanted] for own, draft in listed],
            constraints=[draft.constraints for draft in drafts],
            beam=self._beam,
            rule=rule,
        )
        return [
            Revision(
                draft.revised(text),
                changes(draft.text, text, draft.language) if draft.text else [],
                result.warnings,
                result.seconds,
            )
            for draft, text in zip(drafts, result.outputs, strict=True)
        ]

    def alternatives(
        self,
        source: str,
        draft: Draft,
        start: int,
        end: int,
        terms: Sequence[str] = (),
        count: int = 5,
    ) -> list[str]:
        """Other phrases that lead from the text before this one to the words after, best first."""
        start, end = draft.words_at(start, end)
        text, language = draft.text, draft.language
        ends = [stop for _, stop in words(text, language) if stop > end][:_ANCHOR_WORDS]
        anchor = text[end : max(ends, default=end)].strip()
        joined = text[:start] + anchor
        gap = Draft(language, joined, ((start, len(joined)),) * bool(anchor), start, draft.banned)
        [sentence] = constrain(
            self._sentences([source], terms), [replace(gap.constraints, near="")], language
        )
        if not sentence.source:
            return []
        # A model that is shown a term for this very place would offer nothing else.
        rule = TermRule(language)
        places = rule.places(sentence.settled(rule, text).terms, text)
        shown = [term for term in places if not any(overlap(s, (start, end)) for s in places[term])]
        unpicked = replace(sentence, terms=shown, constraints=Constraints())
        [asked], settings = self._translator.prepare([unpicked], beam=_ALTERNATIVES_BEAM)
        asked, phrase = replace(asked, constraints=sentence.constraints), text[start:end]
        found = []
        for _, written in sorted(self._searcher.fill_gap(asked, settings, phrase), reverse=True):
            place = Phrase(anchor, language).find(written, start) if anchor else None
            found.append(written[start : place[0] if place else None].strip())
        return [one for one in dict.fromkeys(found) if one and one != phrase][:count]

    def source_span(self, source: str, before: str, *phrases: str) -> Span | None:
        """The source's words without which the model would least expect the phrases.

        Each is tried as the translation's next words, after the text `before`.
        """
        spans = words(source, self.languages[0])
        if len(spans) < 2:
            return spans[0] if spans else None
        sources = [source, *(source[:start] + source[end:] for start, end in spans)]
        sentences, settings = self._translator.prepare(self._sentences(sources))
        each = [self._searcher.likelihoods(sentences, settings, before, one) for one in phrases]
        whole, *without = map(sum, zip(*each, strict=True))
        return best_span(source, spans, [whole - one for one in without])

    def correction(
        self, source: str, draft: Draft, start: int, end: int, phrase: str
    ) -> Correction | None:
        """What to remember of `draft.replace(start, end, phrase)`, if the source explains it."""
        source, text = one_line(source).strip(), draft.text
        first, last = draft.words_at(start, end)
        target = one_line(text[first:start] + phrase + text[end:last]).strip()
        if not target or target == (replaced := text[first:last]):
            return None
        span = self.source_span(source, text[:first], *filter(None, [replaced, target]))
        return span and Correction(source[slice(*span)], target, replaced)

    def _sentences(self, sources: list[str], terms: Sequence[str] = ()) -> list[Sentence]:
        return collect_sentences(sources, [terms] * len(sources), None, None, self.languages)
