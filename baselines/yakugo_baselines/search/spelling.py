"""How a model's tokens spell text, and how to spell a term with them."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from torch import Tensor

_BLANKED = bytes.maketrans(b"\0\n\r", b"   ")  # An output is one line of text.


class Spelling:
    """A vocabulary as bytes. Special tokens are empty.

    A term's character that no token spells gets a token of its own beyond the vocabulary. The model
    sees and scores it as its unknown token, as it saw that character in training.
    """

    def __init__(
        self, pieces: Sequence[bytes], end: int, unknown: int, encode: Callable[[str], list[int]]
    ) -> None:
        self.pieces = [piece.translate(_BLANKED) for piece in pieces]
        self.size = len(pieces)
        self.end = end
        self.unknown = unknown
        self._encode = encode
        # Of two tokens with one spelling, the later is the real piece and the earlier a raw byte.
        self._tokens = {
            piece: token
            for token, piece in enumerate(pieces)
            if piece and piece == self.pieces[token]
        }
        self._longest = max(map(len, pieces))

    def cover(self, text: str) -> None:
        """Add a token for each character of `text` that cannot be spelled yet."""
        for piece in map(str.encode, text):
            if piece not in self._tokens and any(bytes([b]) not in self._tokens for b in piece):
                self._tokens[piece] = len(self.pieces)
                self.pieces.append(piece)
                self._longest = max(self._longest, len(piece))

    def as_seen(self, tokens: Tensor) -> Tensor:
        """The tokens as the model knows them."""
        return tokens.where(tokens < self.size, self.unknown)

    def written(self, tokens: Iterable[int]) -> bytes:
        return b"".join(self.pieces[token] for token in tokens)

    def text(self, tokens: Iterable[int]) -> str:
        return unicodedata.normalize("NFC", self.written(tokens).decode(errors="ignore")).strip()

    def beginning_with(self, text: bytes) -> list[int]:
        """The model's tokens that spell this text, or more."""
        pieces, tokens = self._sorted
        return tokens[bisect_left(pieces, text) : bisect_left(pieces, text + b"\xff")]

    def path(self, term: str, start: int) -> dict[int, int]:
        """The token at each offset of a space and the term, spelled from `start` on."""
        if path := self._usual_tokens(f" {term}".encode(), start):
            return path
        route = self.route(term)
        while route[start][0]:
            path[start] = route[start][1]
            start += len(self.pieces[path[start]])
        return path

    def route(self, term: str) -> dict[int, tuple[int, int]]:
        """How to finish spelling a space and the term, from each byte offset where one can.

        Gives the number of tokens that it takes, and the first of them. The tokeniser's own pieces
        are used where they fit, since the model knows no others as well; elsewhere the fewest.
        """
        self.cover(f" {term}")
        text = f" {term}".encode()
        usual = self._usual_tokens(text, 1) | self._usual_tokens(text, 0)
        route = {len(text): (0, self.end)}
        for start in reversed(range(len(text))):
            ends = range(start + 1, min(len(text), start + self._longest) + 1)
            tokens = (
                [usual[start]]
                if start in usual
                else [
                    self._tokens[text[start:end]]
                    for end in ends
                    if end in route and text[start:end] in self._tokens
                ]
            )
            if tokens:
                route[start] = min(
                    (route[start + len(self.pieces[token])][0] + 1, token) for token in tokens
                )
        return route

    @cached_property
    def _sorted(self) -> tuple[list[bytes], list[int]]:
        tokens = sorted(range(self.size), key=self.pieces.__getitem__)
        return [self.pieces[token] for token in tokens], tokens

    def _usual_tokens(self, text: bytes, start: int) -> dict[int, int]:
        """The tokeniser's token at each offset, unless it changes the text."""
        tokens = [token for token in self._encode(text[start:].decode()) if token < self.size]
        pieces = [self.pieces[token] for token in tokens]
        if not all(pieces) or b"".join(pieces) != text[start:]:
            return {}
        found = {}
        for token, piece in zip(tokens, pieces, strict=True):
            found[start] = token
            start += len(piece)
        return found
