"""A campaign's batches, as a pure function of its translations and a seed."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from random import Random
from typing import NamedTuple

from yakugo.messages import InputError
from yakugo.ratings.degrading import degrade
from yakugo.ratings.model import Kind

BATCH_SIZE = 100
# The mean of WAT 2021's 27,444 ratings, without the pauses of over five minutes.
SECONDS_PER_RATING = 23


class Protocol(StrEnum):
    direct = "direct"
    contrastive = "contrastive"


class Item(NamedTuple):
    """A translation with a slider. Store its rating for each of `systems`, under one id."""

    text: str
    kind: Kind
    systems: tuple[str, ...]
    """All who wrote this text; for a control, those who wrote its twin."""


class Screen(NamedTuple):
    """A source sentence, with one translation to rate or, if contrastive, two.

    A contrastive screen has one where all systems wrote the same.
    """

    sentence: int
    """Its index in the test set, from 0."""
    items: tuple[Item, ...]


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

    def hours(self, seconds_per_rating: float = SECONDS_PER_RATING) -> float:
        """The cost in annotators' working time."""
        return self.ratings * seconds_per_rating / 3600


def plan_campaign(
    outputs: Mapping[str, Sequence[str]],
    references: Sequence[str],
    language: str,
    *,
    sentences: int | None = None,
    ratings_each: int = 1,
    protocol: Protocol | str = Protocol.direct,
    batch_size: int = BATCH_SIZE,
    seed: int = 0,
) -> Plan:
    """Plan the rating of every system on the same random sample of `sentences` (default: all).

    `outputs` maps each system's name to its translation of the whole test set, in `language`. To
    rate the reference as a system, add it there. Each output is rated by `ratings_each` people.
    A batch has at most `batch_size` screens, a fifth of them controls.
    """
    contrastive = Protocol(protocol) is Protocol.contrastive
    count = len(references) if sentences is None else sentences
    _check(outputs, len(references), count, ratings_each, contrastive, batch_size)
    random = Random(seed)
    chosen = sorted(random.sample(range(len(references)), count))
    screens = [
        screen
        for sentence in chosen
        for screen in _screens(sentence, outputs, 2 if contrastive else 1, random)
    ]
    # Dealing a deck sorted by system gives each batch an even share of each.
    random.shuffle(screens)
    screens.sort(key=lambda screen: sorted(item.systems for item in screen.items))
    groups = math.ceil(len(screens) / (batch_size - batch_size // 10 - 2 * (batch_size // 20)))
    controls = _Controls(references, language, batch_size, random)
    batches = [
        Batch(group, controls.mix_into(screens[group::groups]))
        for _ in range(ratings_each)
        for group in range(groups)
    ]
    return Plan(chosen, batches)


def _check(
    outputs: Mapping[str, Sequence[str]],
    length: int,
    sentences: int,
    ratings_each: int,
    contrastive: bool,
    batch_size: int,
) -> None:
    if not outputs:
        raise InputError("Choose at least one system.")
    if contrastive and len(outputs) < 2:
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
    sentence: int, outputs: Mapping[str, Sequence[str]], width: int, random: Random
) -> Iterator[Screen]:
    writers = defaultdict(list)
    for name in sorted(outputs):
        writers[outputs[name][sentence]].append(name)
    items = [Item(text, Kind.output, tuple(names)) for text, names in writers.items()]
    random.shuffle(items)
    if len(items) > width and len(items) % width:
        # The odd one out needs a partner, and either may stand on the left.
        items.insert(len(items) - random.randrange(2), items[0]._replace(kind=Kind.repeat))
    for start in range(0, len(items), width):
        yield Screen(sentence, tuple(items[start : start + width]))


@dataclass(frozen=True)
class _Controls:
    references: Sequence[str]
    language: str
    batch_size: int
    random: Random

    def mix_into(self, screens: list[Screen]) -> list[Screen]:
        """The screens and their controls, in random order."""
        # A short batch keeps its degraded copies: without ten, nobody's reliability is known.
        others = min(self.batch_size // 20, round(len(screens) / 16))
        quotas = {
            Kind.degraded: min(self.batch_size // 10, len(screens) // 2),
            Kind.reference: others,
            Kind.repeat: others,
        }
        self.random.shuffle(screens)
        controls: dict[int, Screen] = {}
        for kind, quota in quotas.items():
            made = ((i, self._copy(s, kind)) for i, s in enumerate(screens) if i not in controls)
            controls.update(islice(((i, copy) for i, copy in made if copy), quota))
        twins = [(screens[i], control) for i, control in controls.items()]
        return self._spread(twins, [s for i, s in enumerate(screens) if i not in controls])

    def _copy(self, twin: Screen, kind: Kind) -> Screen | None:
        """The twin's screen with one output turned into a control, if it can be."""
        side = self.random.choice([i for i, it in enumerate(twin.items) if it.kind is Kind.output])
        text: str | None = twin.items[side].text
        if kind is Kind.degraded:
            donors = [*self.references[: twin.sentence], *self.references[twin.sentence + 1 :]]
            text = degrade(twin.items[side].text, donors, self.language, self.random)
        elif kind is Kind.reference:
            text = self.references[twin.sentence]
        if not text or (kind is not Kind.repeat and any(text == it.text for it in twin.items)):
            return None
        items = [item._replace(kind=Kind.repeat) for item in twin.items]
        items[side] = Item(text, kind, twin.items[side].systems)
        return Screen(twin.sentence, tuple(items))

    def _spread(self, twins: list[tuple[Screen, Screen]], singles: list[Screen]) -> list[Screen]:
        """Put each control half a batch from its twin, then blur that by a tenth of the batch."""
        length = 2 * len(twins) + len(singles)
        placed = {}
        starts = self.random.sample(range(length // 2), len(twins))
        for start, (twin, control) in zip(starts, twins, strict=True):
            is_repeat = all(item.kind is Kind.repeat for item in control.items)
            in_order = is_repeat or self.random.random() < 0.5
            pair = (twin, control) if in_order else (control, twin)
            placed[start], placed[start + (length + 1) // 2] = pair
        order = [placed.get(position) or singles.pop() for position in range(length)]
        block = max(length // 10, 1)
        blocks = [order[start : start + block] for start in range(0, length, block)]
        return [screen for part in blocks for screen in self.random.sample(part, len(part))]
