"""A batch's control items, and their places in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from yakugo.ratings.degrading import degrade
from yakugo.ratings.model import Kind
from yakugo.ratings.screens import Item, Screen

PAIRS_NEEDED = 10
"""The fewest degraded copies, with their twins, on which an annotator is tested."""
GAP = 3
"""The screens that should come between two with the same source."""
MOST_SWAPS = 20
"""Tried for one screen. Where a batch has few sources, none may help."""


@dataclass(frozen=True)
class Controls:
    references: Sequence[str]
    language: str
    batch_size: int
    random: Random

    @property
    def room(self) -> int:
        """How many sentences of outputs a batch can hold beside its controls."""
        return self.batch_size - self.batch_size // 10 - 2 * (self.batch_size // 20)

    def mix_into(self, screens: list[Screen]) -> list[Screen]:
        """The screens and their controls, in random order."""
        length = sum(screen.length for screen in screens)
        # A short batch keeps its degraded copies: without ten, nobody's reliability is known.
        others = min(self.batch_size // 20, round(length / 16))
        quotas = {
            Kind.degraded: min(self.batch_size // 10, length // 2),
            Kind.reference: others,
            Kind.repeat: others,
        }
        screens = self.random.sample(screens, len(screens))
        controls: dict[int, Screen] = {}
        for kind, quota in quotas.items():
            for i, screen in enumerate(screens):
                # A passage is copied whole. Only degraded ones, which the test needs, may run over.
                fits = quota >= (1 if kind is Kind.degraded else screen.length)
                if fits and i not in controls and (copy := self._copy(screen, kind)):
                    controls[i] = copy
                    quota -= sum(any(it.kind is kind for it in row) for _, row in copy.rows())
        twins = [(screens[i], control) for i, control in controls.items()]
        return self._spread(twins, [s for i, s in enumerate(screens) if i not in controls])

    def _copy(self, twin: Screen, kind: Kind) -> Screen | None:
        """The twin's screen with one side's outputs turned into controls, if any can be."""
        sides = enumerate(twin.items[: twin.width])
        side = self.random.choice([i for i, item in sides if item.kind is Kind.output])
        items = []
        for sentence, row in twin.rows():
            copies = [item._replace(kind=Kind.repeat) for item in row]
            control = self._control(sentence, copies[side], kind)
            if control.text and all(control.text != item.text for item in row):
                copies[side] = control
            items += copies
        is_made = any(item.kind is kind and item.text for item in items[side :: twin.width])
        return twin._replace(items=tuple(items)) if is_made else None

    def _control(self, sentence: int, item: Item, kind: Kind) -> Item:
        if kind is Kind.reference:
            return Item(self.references[sentence], kind, item.systems)
        if kind is Kind.degraded:
            donors = [*self.references[:sentence], *self.references[sentence + 1 :]]
            if copy := degrade(item.text, donors, self.language, self.random):
                return Item(copy.text, kind, item.systems, copy.damage)
        return item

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
        order = [screen for part in blocks for screen in self.random.sample(part, len(part))]
        # The last screen completes no degraded pair, so stopping one short does not avoid the test.
        tested = [s for pair in twins if _is_degraded(pair[1]) for s in pair]
        if free := [i for i in range(max(length - block, 0), length) if order[i] not in tested]:
            order.append(order.pop(free[-1]))
        _keep_apart(order, {id(screen) for pair in twins for screen in pair}, block)
        return order


def _keep_apart(order: list[Screen], paired: set[int], block: int) -> None:
    """Swap screens so that a source does not come again at once. The last screen stays, and so,
    within its block, does each of a pair."""
    last = len(order) - 1

    def crowding(i: int) -> int:
        near = range(max(i - GAP, 0), min(i + GAP, last) + 1)
        same = (k for k in near if k != i and order[k].sentence == order[i].sentence)
        return sum(4 ** (GAP - abs(k - i)) for k in same)

    for i in filter(crowding, [*range(last)] * 2):
        others = (
            j
            for j in (*range(i + 1, last), *range(i))
            if j // block == i // block or paired.isdisjoint([id(order[i]), id(order[j])])
        )
        for j in islice(others, MOST_SWAPS):
            before = crowding(i) + crowding(j)
            order[i], order[j] = order[j], order[i]
            if crowding(i) + crowding(j) < before:
                break
            order[i], order[j] = order[j], order[i]


def _is_degraded(screen: Screen) -> bool:
    return any(item.kind is Kind.degraded for item in screen.items)
