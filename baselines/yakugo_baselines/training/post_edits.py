"""People's post-edits, as drafts that lack a term and the way that each was mended."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

from yakugo.messages import InputError
from yakugo.termlists.pairs import Span, overlap
from yakugo.terms import TermRule
from yakugo_baselines.model.canvas import Cell, Mark, Writer
from yakugo_baselines.model.vocabulary import Vocabulary, is_joined, split_around
from yakugo_baselines.training.corpus import Corpus
from yakugo_baselines.training.edit_path import Edit, EditPath, Word, shortest_path, whole_words
from yakugo_baselines.training.term_sampling import word_spans

_TOKENISERS_SPACE = re.compile("(?<=[^ -~]) | (?=[^ -~])")


class Mended(NamedTuple):
    source: str
    draft: str
    edited: str


def read_post_edits(
    paths: Sequence[Path], languages: tuple[str, str], encoding: str
) -> list[Mended]:
    """From any files that `yakugo rank` reads as post-edits."""
    from yakugo.ratings.post_edits import each_post_edit
    from yakugo.ratings.reading import read_ratings

    found = []
    ratings = read_ratings(*paths, pair="-".join(languages), encoding=encoding)
    for rating, _ in each_post_edit(ratings):
        texts = [rating.source, rating.text, rating.edited]
        if rating.tokenizer == "none":
            texts = list(map(_unsplit, texts, [*languages, languages[1]]))
        if rating.source and rating.edited:
            found.append(Mended(*texts))
    if not found:
        raise InputError("These post-edits have no sources, which a post-editor reads too.")
    return found


def _unsplit(text: str, language: str) -> str:
    return _TOKENISERS_SPACE.sub("", text) if is_joined(language) else text


def edits_digest(post_edits: Sequence[Mended]) -> str | None:
    return hashlib.sha256(json.dumps(post_edits).encode()).hexdigest() if post_edits else None


def instructive(
    post_edits: Sequence[Mended], dev: Corpus, vocabulary: Vocabulary, longest: int
) -> list[Mended]:
    """Those that bring in a word, fit in `longest` pieces, and are of no sentence of `dev`."""
    held_out = {dev[index][0] for index in range(len(dev))}
    kept = [
        each
        for each in post_edits
        if each.source not in held_out
        and max(len(vocabulary.encode(text)) for text in each) <= longest
        and new_words(each, dev.languages[1])
    ]
    if post_edits and not kept:
        raise InputError(
            "No post-edit can be learned from. One must bring in a new word, have at most "
            "{longest} pieces, and not be among the sentences to validate on.",
            longest=longest,
        )
    return kept


def new_words(mended: Mended, language: str) -> list[Span]:
    """Those of the post-edit that the draft lacks. Any of them may stand for a missing term."""
    rule, spans = TermRule(language), word_spans(mended.edited, language)
    return [span for span in spans if not rule.meets(mended.edited[slice(*span)], mended.draft)]


def with_a_new_word(mended: Mended, language: str, given: list[Span], random: Random) -> list[Span]:
    """The longer the likelier, since a term is seldom a short word."""
    words = new_words(mended, language)
    (word,) = random.choices(words, [(end - start) ** 2 for start, end in words])
    return given if any(overlap(word, span) for span in given) else [*given, word]


def editors_path(draft: str, parts: list[str], writer: Writer) -> tuple[list[int], EditPath]:
    """Which of the post-edit's parts are terms that the draft lacks, and the way from the draft."""
    rule = TermRule(writer.language)
    found = {i: rule.spans(parts[i].strip(), draft)[:1] for i in range(1, len(parts), 2)}
    lost = [index for index, spans in found.items() if not spans]
    met = [span for spans in found.values() for span in spans]
    old = _words(split_around(draft, writer.language, met), [], writer)
    edits = shortest_path(list(old), list(_words(parts, lost, writer)))
    start, end = writer.framed([])
    path = [(Edit.keep, start)]
    for is_kept, run in groupby(edits, lambda step: step[0] is Edit.keep):
        if is_kept:
            path += [(edit, cell) for edit, word in run for cell in word]
        else:
            path += _change(run, writer)
    return lost, [*path, (Edit.keep, end)]


def _words(parts: list[str], lost: list[int], writer: Writer) -> Iterator[Word]:
    for index, part in enumerate(parts):
        if index % 2:
            yield tuple(writer.cells(part, Mark.new_term if index in lost else Mark.met_term))
        else:
            yield from whole_words(part, writer)


def _change(words: Iterable[tuple[Edit, Word]], writer: Writer) -> EditPath:
    """As the post-editor would make it: it deletes what follows a new term, and moves no term."""
    steps: EditPath = []
    for edit, word in words:
        if any(cell.mark is Mark.new_term for cell in word):
            steps += [(Edit.put_in, cell) for cell in word]
        else:
            steps += [(edit, cell) for cell in writer.rejoined([Cell(c.piece) for c in word])]
    old = [step for step in steps if step[0] is Edit.delete]
    new = [step for step in steps if step[0] is not Edit.delete]
    after = max((at for at, (edit, _) in enumerate(new, 1) if edit is Edit.put_in), default=0)
    return [*new[:after], *old, *new[after:]]
