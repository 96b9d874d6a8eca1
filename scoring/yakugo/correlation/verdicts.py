"""Which metrics the data cannot separate, in plain words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from yakugo.messages import Message


@dataclass(frozen=True)
class Verdict:
    measure: str
    best: str
    rivals: list[str]
    """Those that `best` does not beat significantly."""
    beaten: list[str]
    inseparable: list[list[str]]
    """Each run of metrics, reaching into the beaten, among which none beats another."""

    def messages(self, title: Callable[[str], str] = str) -> list[Message]:
        def listed(names: Iterable[str]) -> str:
            return ", ".join(map(title, names))

        best = title(self.best)
        if not self.rivals:
            first = Message("{best} beats every other metric.", best=best)
        elif not self.beaten:
            first = Message("The data cannot separate {best} from any other metric.", best=best)
        else:
            first = Message(
                "{best} leads, but the data cannot separate it from {names}.",
                best=best,
                names=listed(self.rivals),
            )
        groups = "; ".join(map(listed, self.inseparable))
        others = Message("Not separable from each other: {groups}.", groups=groups)
        return [first, others] if groups else [first]


def verdict(
    measure: str, figures: Mapping[str, float], separated: Iterable[tuple[str, str]]
) -> Verdict:
    """From two or more metrics' figures, and the pairs that differ significantly."""
    apart = set(map(frozenset, separated))
    best, *others = ranked = sorted(figures, key=lambda name: -figures[name])
    runs, start = [], 0
    for end, name in enumerate(ranked):
        if rivals := [at for at in range(start, end) if {name, ranked[at]} in apart]:
            runs.append(ranked[start:end])
            start = rivals[-1] + 1
    runs.append(ranked[start:])
    beaten = [name for name in others if {best, name} in apart]
    return Verdict(
        measure,
        best,
        [name for name in others if name not in beaten],
        beaten,
        [run for run in runs if len(run) > 1 and set(run) & set(beaten)],
    )
