"""What the post-editor learns from: the way back from a damaged reference, or a person's edit."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import cast

from torch import Tensor
from torch.nn import functional

from yakugo_baselines.model.canvas import Canvas, Mark, Writer
from yakugo_baselines.model.editor import Editor
from yakugo_baselines.model.folder import Model
from yakugo_baselines.model.inputs import TERM_SEGMENTS, EncoderInput, Mode, encoder_input, pad
from yakugo_baselines.model.layers import hiding
from yakugo_baselines.model.vocabulary import END, split_around
from yakugo_baselines.training import damage
from yakugo_baselines.training.corpus import Corpus
from yakugo_baselines.training.edit_path import Edit, EditPath, Lessons, shortest_path, whole_words
from yakugo_baselines.training.pairs import Pair, Pairs
from yakugo_baselines.training.post_edits import Mended, editors_path, with_a_new_word
from yakugo_baselines.training.term_sampling import draw_spans
from yakugo_baselines.training.trainer import Objective

_IGNORED = -100
_ALSO_LOST = 0.4
"""One term is always lost; this is the chance for each of the others."""
_FROM_TERMS_ALONE = 0.1
_SHARE_OF_A_POST_EDIT, _MOST_FROM_POST_EDITS = 1 / 2000, 0.5
"""Of the examples. A few post-edits get a smaller share, so as not to be learned by heart."""


@dataclass
class Example:
    source: EncoderInput
    draft: EncoderInput
    canvas: Canvas
    term_ends: list[tuple[int, int]]
    homes: list[int]
    """The gap of `canvas` where each missing term belongs."""
    lessons: Lessons

    @property
    def lengths(self) -> tuple[int, int]:
        return len(self.source), len(self.lessons.to_fill)


@dataclass(frozen=True)
class Imitation(Objective[Model]):
    post_edits: Sequence[Mended] = ()
    """Those that `instructive` keeps."""

    def draw(self, index: int, random: Random) -> Example | None:
        mended = None
        share = min(len(self.post_edits) * _SHARE_OF_A_POST_EDIT, _MOST_FROM_POST_EDITS)
        if share and random.random() < share:
            mended = random.choice(self.post_edits)
        return self.example(index, mended, random)

    def example(self, index: int, mended: Mended | None, random: Random) -> Example | None:
        """Of the post-edit if there is one, and else of the damaged reference with this index."""
        pair = self.pairs[index] if mended is None else self._as_pair(mended)
        language, given = pair.languages[1], [span for _, span in pair.entries]
        if mended:
            given = with_a_new_word(mended, language, given, random)
        vocabulary = self.model.vocabulary
        spans = draw_spans(pair.reference, language, vocabulary, random, given)
        by_term = {pair.reference[start:end]: (start, end) for start, end in spans}
        source = encoder_input(
            vocabulary,
            pair.source,
            pair.languages,
            Mode.leca,
            list(by_term),
            first_segment=random.randrange(TERM_SEGMENTS),
        )
        lengths = source.pieces.index(END), len(vocabulary.encode(pair.reference))
        if not spans or max(lengths) > self.preset.longest:
            return None
        parts = split_around(pair.reference, language, by_term.values())
        writer = Writer(vocabulary, language)
        if mended:
            lost, path = editors_path(mended.draft, parts, writer)
        else:
            lost, path = self._way_back(index, parts, writer, random)
        if not lost:
            return None

        canvas: Canvas = []
        homes = []
        for edit, cell in path:
            if edit in (Edit.keep, Edit.delete):
                canvas.append(cell)
            elif edit is Edit.put_in and not cell.joined:
                homes.append(len(canvas) - 1)
        ends = dict(zip(by_term, source.term_ends(), strict=True))
        term_ends = [ends[parts[i].strip()] for i in lost]
        if random.random() < _FROM_TERMS_ALONE:
            path = [path[0], *_from_terms_alone(path[1:-1]), path[-1]]
        return Example(
            source, writer.as_input(canvas), canvas, term_ends, homes, Lessons.along(path)
        )

    def loss(self, batch: list[Example]) -> tuple[Tensor, int]:
        network = cast(Editor, self.model.network)
        memory = network.encode_both([one.source for one in batch], [one.draft for one in batch])
        lessons = [one.lessons for one in batch]

        def padded(rows: list[list[int]]) -> Tensor:
            return pad(rows, network.device, _IGNORED)

        def choosing(logits: Tensor, gold: list[list[int]]) -> Tensor:
            return functional.cross_entropy(logits.mT, padded(gold), reduction="sum")

        states = network.read([one.canvas for one in batch], memory)
        fits = network.homes(states, memory, [one.term_ends for one in batch])
        beyond = padded([[0] * (len(one.canvas) - 1) for one in batch]) == _IGNORED
        loss = choosing(fits + hiding(beyond)[:, None], [one.homes for one in batch])

        odds = network.deletions(network.read([one.to_prune for one in lessons], memory))
        gold = padded([one.deletions for one in lessons])
        real = gold != _IGNORED
        loss += functional.binary_cross_entropy_with_logits(
            odds[real], gold[real].float(), reduction="sum"
        )

        counts = network.slot_counts(network.read([one.to_open for one in lessons], memory))
        loss += choosing(counts, [one.slot_counts for one in lessons])

        states = network.read([one.to_fill for one in lessons], memory)
        fills = pad([one.fills for one in lessons], network.device)
        loss += network.loss(states[:, :-1], memory, fills[:, 1:])
        return loss, sum(len(one.fills) for one in lessons)

    def _as_pair(self, mended: Mended) -> Pair:
        alone = Corpus([(mended.source, mended.edited)], self.pairs.corpus.languages)
        return Pairs(alone, self.pairs.glossary, both_ways=False)[0]

    def _way_back(
        self, index: int, parts: list[str], writer: Writer, random: Random
    ) -> tuple[list[int], EditPath]:
        surely = random.randrange(1, len(parts), 2)
        lost = [i for i in range(1, len(parts), 2) if i == surely or random.random() < _ALSO_LOST]
        other = self.pairs[self.pairs.another(index, random)].reference
        damaged = self._damaged(parts, lost, other, writer.language, random)
        return lost, _path(parts, damaged, lost, writer)

    def _damaged(
        self, parts: list[str], lost: list[int], other: str, language: str, random: Random
    ) -> list[str]:
        """The text between the terms, as a draft that lost these terms might have it."""
        damaged = list(parts)
        for i in lost:
            stand_in = damage.stand_in(parts, i, other, language, self.model.vocabulary, random)
            if not stand_in:
                damaged[i - 1] = damage.without_last_words(damaged[i - 1], language, random)
                damaged[i + 1] = damage.without_first_words(damaged[i + 1], language, random)
            damaged[i + 1] = stand_in + damaged[i + 1]
        return damaged


def _path(parts: list[str], damaged: list[str], lost: list[int], writer: Writer) -> EditPath:
    """Terms anchor the path; between them it is the shortest over whole words."""
    start, end = writer.framed([])
    path = [(Edit.keep, start)]
    for index, (part, draft) in enumerate(zip(parts, damaged, strict=True)):
        if index in lost:
            path += [(Edit.put_in, cell) for cell in writer.cells(part, Mark.new_term)]
        elif index % 2:
            path += [(Edit.keep, cell) for cell in writer.cells(part, Mark.met_term)]
        else:
            edits = shortest_path(whole_words(draft, writer), whole_words(part, writer))
            path += [(edit, cell) for edit, word in edits for cell in word]
    return [*path, (Edit.keep, end)]


def _from_terms_alone(path: EditPath) -> EditPath:
    wanted = ((edit, cell) for edit, cell in path if edit is not Edit.delete)
    return [(Edit.insert if cell.mark is Mark.text else edit, cell) for edit, cell in wanted]
