"""What the search must know of a Hugging Face tokeniser: its spelling and its language tokens."""

import re
from typing import Any

from yakugo.languages import language_code
from yakugo.messages import InputError
from yakugo_baselines.search.spelling import Spelling

_RAW_BYTE = re.compile(r"<0x([0-9A-F]{2})>")
_LANGUAGE_TOKEN = re.compile(r"[a-z]{2,3}_[A-Z][A-Za-z]{1,3}")  # mBART's ja_XX, NLLB's jpn_Jpan


def set_languages(tokenizer: Any, model: Any, languages: tuple[str, str]) -> list[int]:
    """Tell a multilingual tokeniser its pair. Returns the tokens that open every output."""
    if hasattr(type(tokenizer), "src_lang"):
        tokenizer.src_lang, tokenizer.tgt_lang = (_language(tokenizer, one) for one in languages)
    *opening, last = tokenizer(text_target="").input_ids or [tokenizer.eos_token_id]
    if last != tokenizer.eos_token_id:  # The first mBART moves the language from last to first.
        return [last]
    return [model.generation_config.decoder_start_token_id, *opening]


def _language(tokenizer: Any, language: str) -> str:
    names = getattr(tokenizer, "lang_code_to_id", None) or sorted(
        filter(_LANGUAGE_TOKEN.fullmatch, tokenizer.get_added_vocab())
    )
    for name in names:
        if language_code(name) == language:
            return name
    raise InputError(
        "This model has no language {language}. It has {known}.",
        language=language,
        known=", ".join(sorted({language_code(name) for name in names})),
    )


def read_spelling(tokenizer: Any, model: Any) -> Spelling:
    size = model.get_output_embeddings().weight.size(0)
    # Only Marian can have a vocabulary for each side, and `decoder` is then the target's.
    known = len(tokenizer.decoder if getattr(tokenizer, "separate_vocabs", False) else tokenizer)
    names = tokenizer.convert_ids_to_tokens(list(range(min(size, known))))
    special = {None, *tokenizer.all_special_tokens}
    spell = _sentencepiece_bytes
    if not any(name and name.startswith("▁") for name in names):
        spell = _byte_level_bytes
    pieces = [b"" if name in special else spell(name) for name in names]
    pieces += [b""] * (size - len(pieces))

    def encode(text: str) -> list[int]:
        tokens = tokenizer(text_target=text, add_special_tokens=False).input_ids
        # SentencePiece puts a space before any text.
        unasked = tokens and pieces[tokens[0]] == b" " and not text.startswith(" ")
        return tokens[1:] if unasked else tokens

    if b" " not in b"".join(pieces[token] for token in encode("a a")):
        raise InputError("This model's tokeniser is neither SentencePiece nor byte-level.")
    return Spelling(pieces, tokenizer.eos_token_id, tokenizer.unk_token_id, encode)


def _sentencepiece_bytes(name: str) -> bytes:
    raw = _RAW_BYTE.fullmatch(name)
    return bytes.fromhex(raw[1]) if raw else name.replace("▁", " ").encode()


# Byte-level vocabularies name the bytes that do not print by the code points from 256 on.
_UNPRINTABLE = dict(enumerate([*range(33), *range(127, 161), 173], 256))


def _byte_level_bytes(name: str) -> bytes:
    return name.translate(_UNPRINTABLE).encode("latin-1", errors="ignore")
