"""Tokens as the symbols that term automata read."""

import re
from functools import cache
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from yakugo_baselines.search.characters import NOTHING, WORD, to_symbols, word_characters

_LONGEST_CHARACTER = 4
_LATER_BYTES = re.compile(rb"[\x80-\xbf]{0,3}")
_LAST_CHARACTER = re.compile(rb"[^\x80-\xbf][\x80-\xbf]{0,3}\Z")


@cache
def _word_codes() -> Tensor:
    """Each word character's bytes as one number, sorted."""
    return torch.from_numpy(np.sort([int.from_bytes(char.encode()) for char in word_characters()]))


class TokenReader:
    """A character can be spread over tokens, so a hypothesis carries the bytes of its last one."""

    def __init__(self, pieces: list[bytes], device: torch.device) -> None:
        self.size, self._word_codes = len(pieces), _word_codes().to(device)
        width = max(_LONGEST_CHARACTER, *map(len, pieces))
        self._symbols, self._lengths, self._joints = _tables(pieces, width, device)

    def extend(self, characters: list[bytes]) -> None:
        """Add tokens. The others keep their rows, so a search that is under way can go on."""
        symbols, lengths, joints = _tables(characters, self._symbols.size(1), self._symbols.device)
        self._symbols = torch.cat([self._symbols, symbols])
        self._lengths = torch.cat([self._lengths, lengths])
        self._joints = torch.cat([self._joints, joints])
        self.size += len(characters)

    def read(self, tokens: Tensor, last: Tensor) -> tuple[Tensor, Tensor]:
        """The tokens' symbols [..., bytes], and the last character's bytes after each token."""
        symbols = self._symbols[:, : int(self._lengths[tokens].max())][tokens]
        head_length, head, tail = self._joints[tokens].unbind(-1)
        joined = (last & 0xFFFFFFFF) << (8 * head_length) | head
        place = torch.searchsorted(self._word_codes, joined).clamp(max=len(self._word_codes) - 1)
        completed = (head_length - 1).where(self._word_codes[place] == joined, -1)
        offsets = torch.arange(symbols.size(-1), device=tokens.device)
        return symbols.add_(offsets == completed[..., None], alpha=WORD), tail.where(
            tail >= 0, joined
        )


def _tables(pieces: list[bytes], width: int, device: torch.device) -> list[Tensor]:
    """The pieces' symbols, lengths and joints."""
    lengths = np.array([len(piece) for piece in pieces])
    symbols = np.full((len(pieces), width), NOTHING, dtype=np.int32)
    symbols[np.arange(width) < lengths[:, None]] = np.fromiter(
        chain.from_iterable(map(to_symbols, pieces)), np.int32
    )
    joints = np.array(list(map(_joints, pieces)))
    return [torch.from_numpy(table).to(device) for table in (symbols, lengths, joints)]


def _joints(piece: bytes) -> tuple[int, int, int]:
    """How many bytes go on with an earlier character, those bytes, and the last character's."""
    head, tail = _LATER_BYTES.findall(piece[:3])[0], _LAST_CHARACTER.search(piece[-4:])
    return len(head), int.from_bytes(head), int.from_bytes(tail[0]) if tail else -1
