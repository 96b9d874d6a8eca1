"""What the search must know of a Hugging Face tokeniser: how it spells."""

import re
from typing import Any

from yakugo.messages import InputError
from yakugo_baselines.search.spelling import Spelling

_RAW_BYTE = re.compile(r"<0x([0-9A-F]{2})>")


def read_pieces(tokenizer: Any, model: Any) -> list[bytes]:
    """What each token writes; nothing for a special one."""
    size = model.get_output_embeddings().weight.size(0)
    # Only Marian can have a vocabulary for each side, and `decoder` is then the target's.
    known = len(tokenizer.decoder if getattr(tokenizer, "separate_vocabs", False) else tokenizer)
    names = tokenizer.convert_ids_to_tokens(list(range(min(size, known))))
    added = (token.content for token in tokenizer.added_tokens_decoder.values() if token.special)
    special = {None, *tokenizer.all_special_tokens, *added}
    spell = _sentencepiece_bytes
    if not any(name and name.startswith("▁") for name in names):
        spell = _byte_level_bytes
    pieces = [b"" if name in special else spell(name) for name in names]
    return pieces + [b""] * (size - len(pieces))


def read_spelling(tokenizer: Any, model: Any) -> Spelling:
    pieces = read_pieces(tokenizer, model)

    def encode(text: str) -> list[int]:
        tokens = tokenizer(text_target=text, add_special_tokens=False).input_ids
        # SentencePiece puts a space before any text.
        unasked = tokens and pieces[tokens[0]] == b" " and not text.startswith(" ")
        return tokens[1:] if unasked else tokens

    if b" " not in b"".join(pieces[token] for token in encode("a a")):
        raise InputError("This model's tokeniser is neither SentencePiece nor byte-level.")
    end, unknown = tokenizer.eos_token_id, tokenizer.unk_token_id
    return Spelling(pieces, end, end if unknown is None else unknown, encode)


def _sentencepiece_bytes(name: str) -> bytes:
    raw = _RAW_BYTE.fullmatch(name)
    return bytes.fromhex(raw[1]) if raw else name.replace("▁", " ").encode()


# Byte-level vocabularies name the bytes that do not print by the code points from 256 on.
_UNPRINTABLE = dict(enumerate([*range(33), *range(127, 161), 173], 256))


def _byte_level_bytes(name: str) -> bytes:
    return name.translate(_UNPRINTABLE).encode("latin-1", errors="ignore")
