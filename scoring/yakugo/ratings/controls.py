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


@dataclass(frozen=True)
class Controls:
    references: Sequence[str]
    language: str
    batch_size: int
    random: Random

    @property
    def room(self) -> int:
        """How many screens of outputs a batch can hold beside its controls."""
        return self.batch_size - self.batch_size // 10 - 2 * (self.batch_size // 20)

    def mix_into(self, screens: list[Screen]) -> list[Screen]:
        """The screens and their controls, in random order."""
        # A short batch keeps its degraded copies: without ten, nobody's reliability is known.
        others = min(self.batch_size // 20, round(len(screens) / 16))
        quotas = {
            Kind.degraded: min(self.batch_size // 10, len(screens) // 2),
            Kind.reference: others,
            Kind.repeat: others,
        }
        screens = self.random.sample(screens, len(screens))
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
        order = [screen for part in blocks for screen in self.random.sample(part, len(part))]
        # The last screen completes no degraded pair, so stopping one short does not avoid the test.
        tested = [s for pair in twins if _is_degraded(pair[1]) for s in pair]
        if free := [i for i in range(max(length - block, 0), length) if order[i] not in tested]:
            order.append(order.pop(free[-1]))
        return order


def _is_degraded(screen: Screen) -> bool:
    return any(item.kind is Kind.degraded for item in screen.items)
