"""What is translated: a source with its terms."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from yakugo.formats.contents import TermPair
from yakugo.languages import best_tags
from yakugo.messages import InputError
from yakugo.terms import LITERAL, TermRule, any_of, renderings
from yakugo_baselines.constraints import MOST_PHRASES, Constraints, Phrase, one_line

_CONTEXT_LINES = 3


@dataclass(frozen=True)
class Sentence:
    source: str
    terms: Sequence[str] = ()
    pairs: Sequence[TermPair] = ()
    context: str = ""
    """The sources just before it in its document."""
    chat: Sequence[dict[str, str]] = ()
    """What a language model is asked."""
    constraints: Constraints = field(default_factory=Constraints)

    def showing_picks(self, rule: TermRule) -> "Sentence":
        """For a model that reads terms: the picks are terms too, in place of those they meet."""
        if not (picks := self.constraints.picks):
            return self
        return replace(self, terms=[*picks, *self.terms_beyond_picks(rule)])

    def terms_beyond_picks(self, rule: TermRule) -> Sequence[str]:
        picks = self.constraints.picks
        return rule.missing(self.terms, "\n".join(picks)) if picks else self.terms

    def settled(self, rule: TermRule, draft: str = "") -> "Sentence":
        """Each term as one text: as the draft meets it, or else its first rendering."""

        def text_of(term: str) -> str:
            if draft and not replace(rule, match=LITERAL).meets(
                first := renderings(term)[0], draft
            ):
                return next((draft[start:end] for start, end in rule.spans(term, draft)), first)
            return renderings(term)[0]

        pairs = [
            {side: text and renderings(text)[0] for side, text in pair.items()}
            for pair in self.pairs
        ]
        return replace(self, terms=list(map(text_of, self.terms)), pairs=pairs)


def collect_sentences(
    sources: Sequence[str],
    terms: Sequence[Sequence[str]] | None,
    pairs: Sequence[Sequence[TermPair]] | None,
    documents: Sequence[object] | None,
    languages: tuple[str, str],
) -> list[Sentence]:
    """Clean a caller's texts as a file's lines are cleaned."""
    if isinstance(sources, str):
        raise InputError("Give the sources as a list, with one string for each sentence.")
    if documents is not None and len(documents) != len(sources):
        raise InputError("Give a document for each of the {count} sources.", count=len(sources))
    for lists in (terms, pairs):
        if lists is not None and (
            len(lists) != len(sources) or any(isinstance(listed, str) for listed in lists)
        ):
            raise InputError(
                "Give a list of terms for each of the {count} sources.", count=len(sources)
            )
    sentences = []
    for index, source in enumerate(sources):
        paired = [_sides(pair, languages) for pair in (pairs[index] if pairs else ())]
        listed = map(_clean, terms[index]) if terms else (pair[languages[1]] for pair in paired)
        earlier = range(max(0, index - _CONTEXT_LINES), index)
        context = " ".join(
            sources[line] for line in earlier if documents and documents[line] == documents[index]
        )
        sentences.append(
            Sentence(_clean(source), list(filter(None, listed)), paired, _clean(context))
        )
    return sentences


def constrain(
    sentences: list[Sentence], constraints: Sequence[Constraints], language: str
) -> list[Sentence]:
    """Give each sentence its constraints, cleaned. Of a term's renderings, the banned ones go."""
    if len(constraints) != len(sentences):
        raise InputError("Give constraints for each of the {count} sources.", count=len(sentences))
    constrained = []
    for sentence, given in zip(sentences, constraints, strict=True):
        prefix, near = one_line(given.prefix).lstrip(), one_line(given.near).strip()
        cleaned = Constraints(prefix, _phrases(given.picks), _phrases(given.banned), near)
        bans = [Phrase(text, language, any_case=True) for text in cleaned.banned]
        terms = [
            any_of(text for text in renderings(term) if not any(ban.find(text) for ban in bans))
            or term
            for term in sentence.terms
        ]
        constrained.append(replace(sentence, terms=terms, constraints=cleaned))
    return constrained


def _phrases(texts: Sequence[str]) -> list[str]:
    if isinstance(texts, str) or len(texts) > MOST_PHRASES:
        raise InputError(
            "Give picks and banned words as lists, of at most {most} phrases.", most=MOST_PHRASES
        )
    return list(filter(None, (one_line(text).strip() for text in texts)))


def _sides(pair: TermPair, languages: tuple[str, str]) -> TermPair:
    """The pair by our own two codes, however it spells them."""
    tags = {language: best_tags(pair, language) for language in languages}
    return {language: _clean(pair[found[0]]) if found else "" for language, found in tags.items()}


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\n", " ").strip()
