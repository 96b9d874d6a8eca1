"""A campaign's batches, as a pure function of its translations and a seed."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from yakugo.formats.contents import Document
from yakugo.messages import InputError
from yakugo.ratings.controls import PAIRS_NEEDED, Controls
from yakugo.ratings.model import Kind
from yakugo.ratings.sampling import Passage, sample_passages
from yakugo.ratings.screens import Item, Screen

BATCH_SIZE = 100
# The mean of WAT 2021's 27,444 ratings, without the pauses of over five minutes.
SECONDS_PER_RATING = 23
# The mean time from one segment to the next in WMT24's en-ja ESA, without such pauses.
SECONDS_PER_ANNOTATION = 39
# With more, a batch would hold few sentences, each from many systems.
WAVES = 5


class Batch(NamedTuple):
    group: int
    """The batches of one group hold the same outputs: give an annotator at most one of them."""
    screens: list[Screen]


@dataclass(frozen=True)
class Plan:
    sentences: list[int]
    batches: list[Batch]
    """In the order to hand them out: every output comes once before any comes again."""

    @property
    def ratings(self) -> int:
        """How many sliders the annotators will set, controls included."""
        return sum(len(screen.items) for batch in self.batches for screen in batch.screens)

    @property
    def can_test(self) -> bool:
        """Whether its batches, which are all of a size, can tell who is reliable."""
        kinds = [item.kind for screen in self.batches[0].screens for item in screen.items]
        return kinds.count(Kind.degraded) >= PAIRS_NEEDED

    def hours(self, seconds_per_rating: float = SECONDS_PER_RATING) -> float:
        """The cost in annotators' working time."""
        return self.ratings * seconds_per_rating / 3600


def plan_campaign(
    outputs: Mapping[str, Sequence[str]],
    references: Sequence[str],
    language: str,
    *,
    sentences: int | None = None,
    among: Sequence[int] | None = None,
    documents: Sequence[Document] | None = None,
    ratings_each: int = 1,
    width: int = 1,
    batch_size: int = BATCH_SIZE,
    seed: int = 0,
    estimates: Mapping[int, float] | None = None,
    apart: bool = False,
) -> Plan:
    """Plan the rating of every system on the same random sample of `sentences` (default: all).

    `outputs` maps each system's name to its translation of the whole test set, in `language`. To
    rate the reference as a system, add it there. Each output is rated by `ratings_each` people.
    A screen shows `width` translations of a sentence. A batch has at most `batch_size` screens, a
    fifth of them controls. `among` limits the sample to those indexes, however few they are.

    With each sentence's domain and document in `documents`, the sample is of whole documents, a
    screen shows a passage, and `batch_size` counts sentences, roughly.

    With `estimates` of the sampled sentences' quality, the lowest are handed out first. The sample
    is the same as without them. `apart` deals a sentence's translations to different batches.
    """
    count = len(references) if sentences is None else sentences
    _check(outputs, len(references), count, ratings_each, width, batch_size)
    among = range(len(references)) if among is None else among
    random = Random(seed)
    if documents:
        passages = sample_passages(documents, count, among, random)
    else:
        chosen = sorted(random.sample(among, min(count, len(among))))
        passages = [Passage(range(i, i + 1), range(i, i + 1)) for i in chosen]
    screens = [screen for each in passages for screen in _screens(each, outputs, width, random)]
    controls = Controls(references, language, batch_size, random)
    length = sum(screen.length for screen in screens)
    count = math.ceil(length / controls.room)
    waves = _waves(screens, count, estimates, random) if estimates else [(screens, count)]
    groups = [group for wave, count in waves for group in _deal(wave, count, apart, random)]
    batches = [
        Batch(number, controls.mix_into(group))
        for _ in range(ratings_each)
        for number, group in enumerate(groups)
    ]
    return Plan([index for passage in passages for index in passage.sentences], batches)


def _check(
    outputs: Mapping[str, Sequence[str]],
    length: int,
    sentences: int,
    ratings_each: int,
    width: int,
    batch_size: int,
) -> None:
    if not outputs:
        raise InputError("Choose at least one system.")
    if width > 1 and len(outputs) < 2:
        raise InputError("A contrastive campaign needs at least two systems.")
    if not 1 <= sentences <= length:
        raise InputError("Choose between 1 and {most} sentences.", most=length)
    if ratings_each < 1:
        raise InputError("Each translation needs at least one rating.")
    if batch_size < 10:
        raise InputError("A batch needs at least 10 items, to have room for a control.")
    for name, lines in outputs.items():
        if len(lines) != length:
            raise InputError(
                "{system} has {found} sentences, but the test set has {expected}.",
                system=name,
                found=len(lines),
                expected=length,
            )


def _screens(
    passage: Passage, outputs: Mapping[str, Sequence[str]], width: int, random: Random
) -> Iterator[Screen]:
    writers = defaultdict(list)
    for name in sorted(outputs):
        writers[tuple(outputs[name][index] for index in passage.context)].append(name)
    sides = [(Kind.output, tuple(names)) for names in writers.values()]
    random.shuffle(sides)
    if len(sides) > width:
        # Those left over need partners, and any may stand on the left.
        for _, partner in sides[: -len(sides) % width]:
            place = len(sides) - random.randrange(len(sides) % width + 1)
            sides.insert(place, (Kind.repeat, partner))
    for start in range(0, len(sides), width):
        items = tuple(
            Item(outputs[names[0]][index], kind, names)
            for index in passage.sentences
            for kind, names in sides[start : start + width]
        )
        yield Screen(passage.sentences[0], items, len(passage.sentences))


def _waves(
    screens: list[Screen], count: int, estimates: Mapping[int, float], random: Random
) -> Iterator[tuple[list[Screen], int]]:
    """Runs of screens, the most doubtful first, each with its share of the `count` groups.

    A sentence's screens stay together, but where a wave ends. Chance then picks those that wait.
    """
    ordered = sorted(
        random.sample(screens, len(screens)),
        key=lambda screen: (fmean(estimates[i] for i, _ in screen.rows()), screen.sentence),
    )
    ends = np.cumsum([screen.length for screen in ordered])
    waves = min(WAVES, count)
    for first, last in pairwise(count * wave // waves for wave in range(waves + 1)):
        start, stop = np.searchsorted(ends, [ends[-1] * n // count for n in (first, last)], "right")
        yield ordered[start:stop], last - first


def _deal(screens: list[Screen], count: int, apart: bool, random: Random) -> list[list[Screen]]:
    """Groups of equal length, each screen going to the one that has least of its systems."""
    count = min(count, len(screens))
    groups: list[list[Screen]] = [[] for _ in range(count)]
    total = sum(screen.length for screen in screens)
    room = np.array([len(range(group, total, count)) for group in range(count)])
    used = np.zeros(count)
    shares: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(count))
    holders: dict[int, list[int]] = defaultdict(list)
    written = [([name for item in s.items[: s.width] for name in item.systems], s) for s in screens]
    random.shuffle(written)
    # Long screens and those that many systems share go first, and the others then fill the gaps.
    for names, screen in sorted(written, key=lambda entry: (-entry[1].length, -len(entry[0]))):
        excess = np.maximum(used + screen.length - room, 0)
        # Below 1 while a group has room, so that it only breaks ties.
        fullness = np.where(excess > excess.min(), np.inf, used / room)
        if apart:
            fullness += total * np.bincount(holders[screen.sentence], minlength=count)
        group = int(sum((shares[name] for name in names), fullness).argmin())
        groups[group].append(screen)
        holders[screen.sentence].append(group)
        used[group] += screen.length
        for name in names:
            shares[name][group] += screen.length
    return groups
