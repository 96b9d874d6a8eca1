"""One SentencePiece vocabulary for both languages, which spells any text exactly."""

import io
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Self

import sentencepiece

from yakugo.languages import base_language, best_tags
from yakugo.messages import InputError

PAD, UNKNOWN, END, SEPARATOR, SLOT = range(5)
_SPACE_MARK = "▁"


@cache
def is_joined(language: str) -> bool:
    """Whether a word's pieces begin with no space. Trained models rely on this staying as it is."""
    return base_language(language) in ("ja", "zh")


def spaced(text: str, language: str) -> str:
    """The text as it stands inside a sentence, so that a word has the same pieces everywhere."""
    return text if is_joined(language) or not text else f" {text}"


def split_around(text: str, language: str, spans: Iterable[tuple[int, int]]) -> list[str]:
    """The `spaced` text in parts: those at odd indices are the spans, each with its space."""
    whole = spaced(text, language)
    shift, cuts = len(whole) - len(text), [0]
    for start, end in sorted(spans):
        start, end = start + shift, end + shift
        if start < cuts[-1]:  # Spans that overlap make one part.
            cuts[-1] = max(cuts[-1], end)
        else:
            after_space = not is_joined(language) and whole[cuts[-1] : start].endswith(" ")
            cuts += [start - after_space, end]
    return [whole[start:end] for start, end in pairwise([*cuts, len(whole)])]


class Vocabulary:
    def __init__(self, serialised: bytes) -> None:
        self.serialised = serialised
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=serialised)
        self.piece_bytes = [self._spell(piece) for piece in range(len(self._pieces))]
        """The UTF-8 bytes that each piece writes; none for a control piece."""
        names = map(self._pieces.id_to_piece, filter(self._pieces.is_control, range(len(self))))
        self._starts = {n[2:-1]: self._pieces.piece_to_id(n) for n in names if n.startswith("<2")}
        self._surprisals = [-self._pieces.get_score(piece) for piece in range(len(self))]

    @classmethod
    def learn(cls, sentences: Iterable[str], languages: Sequence[str], size: int) -> Self:
        """Learn at most `size` pieces from sentences that are already `spaced`."""
        model = io.BytesIO()
        try:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(sentences),
                model_writer=model,
                vocab_size=size,
                hard_vocab_limit=False,
                character_coverage=0.999,
                # The defaults would fold widths, add spaces and lose rare characters.
                normalization_rule_name="identity",
                add_dummy_prefix=False,
                remove_extra_whitespaces=False,
                byte_fallback=True,
                pad_id=PAD,
                unk_id=UNKNOWN,
                eos_id=END,
                bos_id=-1,
                control_symbols=["<sep>", "<slot>", *(f"<2{code}>" for code in languages)],
                minloglevel=2,
            )
        except RuntimeError as error:
            raise InputError(
                "Cannot learn {size} pieces from this corpus: {cause}", size=size, cause=str(error)
            ) from error
        return cls(model.getvalue())

    def __len__(self) -> int:
        return len(self.piece_bytes)

    def start(self, language: str) -> int:
        """The decoder's first piece, which tells it what language to write."""
        return self._starts[
            language if language in self._starts else best_tags(self._starts, language)[0]
        ]

    def encode(self, text: str) -> list[int]:
        """Pieces whose bytes join to exactly this text."""
        first, *rest = text.split(_SPACE_MARK)
        pieces = self._pieces.encode(first)
        for part in rest:  # SentencePiece would read its own mark as a space.
            pieces += [self._pieces.piece_to_id(f"<0x{byte:X}>") for byte in _SPACE_MARK.encode()]
            pieces += self._pieces.encode(part)
        return pieces

    def decode(self, pieces: Iterable[int]) -> str:
        spelling = b"".join(self.piece_bytes[piece] for piece in pieces)
        return spelling.decode(errors="ignore").strip()

    def surprisal(self, text: str) -> float:
        """How rare the text is, in nats. A piece that is a bare byte has no score of its own."""
        return sum(self._surprisals[piece] or 5.0 for piece in self._pieces.encode(text))

    def _spell(self, piece: int) -> bytes:
        name = self._pieces.id_to_piece(piece)
        if self._pieces.is_byte(piece):
            return bytes.fromhex(name[3:5])
        if self._pieces.is_control(piece) or piece == UNKNOWN:
            return b""
        return name.replace(_SPACE_MARK, " ").encode()
