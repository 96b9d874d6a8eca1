"""The tokens that spell a prefix, though its last word or token may be unfinished."""

from collections import defaultdict
from collections.abc import Sequence

from yakugo_baselines.search.spelling import Spelling


class Prefix:
    """Some token reaches or crosses the prefix's end. Before it come the tokeniser's own pieces.

    Offsets count the bytes of a space and the prefix. Whether that space is written is up to the
    model, so both 0 and 1 are open at the start.
    """

    def __init__(self, text: str, spelling: Spelling) -> None:
        self.text, self._spelt, self.length = text, text.encode(), 0
        self._steps: dict[int, dict[int, None]] = defaultdict(dict)
        self._crossings: dict[int, Sequence[int]] = {}
        if not text:
            return
        spelling.cover(text)
        for cut in range(len(text) + 1):
            if tokens := spelling.beginning_with(f" {text}"[cut:].encode()):
                self._crossings[len(f" {text}"[:cut].encode())] = tokens
                self._lead_to(f" {text}"[:cut], spelling)
        # A tokeniser drops a last space, which belongs to the next word.
        if not text.endswith(" ") or not self._crossings:
            self._lead_to(f" {text}", spelling)
        self._steps[0] |= self._steps[1]
        self._crossings[0] = [*self._crossings.get(0, ()), *self._crossings.get(1, ())]

    def is_open(self, written: bytes) -> bool:
        return len(written.removeprefix(b" ")) < len(self._spelt)

    def proposals(self, written: bytes) -> list[int] | None:
        """The tokeniser's next pieces, or None if the text has left every way to the end."""
        offset = _offset(written)
        is_on_way = offset in self._steps or offset in self._crossings
        if not is_on_way or not self._spelt.startswith(written.removeprefix(b" ")):
            return None
        return list(self._steps.get(offset, ()))

    def crossings(self, written: bytes) -> Sequence[int]:
        """The tokens that would finish the prefix."""
        return self._crossings.get(_offset(written), ())

    def _lead_to(self, text: str, spelling: Spelling) -> None:
        for start in (0, 1) if text else ():
            path = spelling.path(text[1:], start)
            self.length = max(self.length, len(path) + 1)
            for offset, token in path.items():
                self._steps[offset][token] = None


def _offset(written: bytes) -> int:
    return len(written.removeprefix(b" ")) + bool(written)
