"""What a Hugging Face encoder-decoder reads for one pair: its prefix, languages and terms."""

import re
from collections.abc import Iterable, Sequence
from threading import Lock
from typing import Any

from yakugo.languages import best_tags, language_pair
from yakugo.messages import InputError, naming
from yakugo_baselines.catalog import is_pair, marian_pairs, named_prefixes
from yakugo_baselines.model.pretrained import Pretrained

_LANGUAGE_TOKEN = re.compile(r"[a-z]{2,3}_[A-Z][A-Za-z]{1,3}")  # mBART's ja_XX, NLLB's jpn_Jpan
_TARGET_TOKEN = re.compile(r">>(\w+)<<|<2([a-z]{2,3}(?:_\w+)?)>")  # Marian's, MADLAD's
_OWN_CODES = {"ns": "nso"}  # M2M100's Northern Sotho


class HubInputs:
    def __init__(self, model: Pretrained, languages: tuple[str, str], prefix: str | None) -> None:
        self._tokenizer = model.tokenizer
        self._lock = Lock()  # A tokeniser changes its own settings as it works.
        self.longest: int | None = getattr(model.network.config, "max_position_embeddings", None)
        with naming(model.name):
            self.prefix = _choose_prefix(model, languages, prefix)
            self.opening = _set_languages(model.tokenizer, model.network, languages)
            """The tokens with which every output begins."""

    def length(self, source: str) -> int:
        return len(self._encode(text=self.prefix + source))

    def source(self, source: str, terms: Sequence[str] = ()) -> list[int]:
        """The source as the model knows it, and then each term with an end token, if they fit."""
        limit = {"truncation": bool(self.longest), "max_length": self.longest}
        tokens = self._encode(text=self.prefix + source, **limit)
        for term in dict.fromkeys(terms):
            tokens += self.target(term)
        return tokens[: self.longest]

    def target(self, text: str) -> list[int]:
        tokens = self._encode(text_target=text, add_special_tokens=False)
        return [*tokens, self._tokenizer.eos_token_id]

    def _encode(self, **arguments: Any) -> list[int]:
        with self._lock:
            return self._tokenizer(**arguments, verbose=False).input_ids


def _choose_prefix(model: Pretrained, languages: tuple[str, str], prefix: str | None) -> str:
    """The user's prefix, or the one that the model names for this pair."""
    pair, tuning = "-".join(languages), model.tuning
    only = [language_pair(tuning["pair"])] if tuning else marian_pairs(model.tokenizer.init_kwargs)
    if only and not is_pair(only[0], languages):
        raise InputError(
            "This model translates {known}, not {pair}.", known="-".join(only[0]), pair=pair
        )
    if (prefix := tuning.get("prefix") if prefix is None else prefix) is not None:
        return f"{prefix.strip()} ".lstrip()
    if prefixes := named_prefixes(model.network.config.to_dict()):
        for known, text in prefixes.items():
            if is_pair(known, languages):
                return text
        raise InputError(
            "This model names prefixes for {known} only. If it translates {pair}, "
            "give its prefix, which may be empty.",
            known=", ".join(map("-".join, prefixes)),
            pair=pair,
        )
    tokens = filter(None, map(_TARGET_TOKEN.fullmatch, model.tokenizer.get_vocab()))
    targets = {token[1] or token[2]: token[0] for token in tokens}
    return f"{targets[_own_code(targets, languages[1])]} " if targets else ""


def _set_languages(tokenizer: Any, network: Any, languages: tuple[str, str]) -> list[int]:
    if hasattr(type(tokenizer), "src_lang"):
        codes = getattr(tokenizer, "lang_code_to_id", None) or list(
            filter(_LANGUAGE_TOKEN.fullmatch, tokenizer.get_added_vocab())
        )
        tokenizer.src_lang, tokenizer.tgt_lang = (_own_code(codes, one) for one in languages)
    *opening, last = tokenizer(text_target="").input_ids or [tokenizer.eos_token_id]
    if last != tokenizer.eos_token_id:  # The first mBART moves the language from last to first.
        return [last]
    return [network.generation_config.decoder_start_token_id, *opening]


def _own_code(codes: Iterable[str], language: str) -> str:
    """The model's name for a language."""
    by_tag = {_OWN_CODES.get(code, code): code for code in sorted(codes)}
    for tag in best_tags(by_tag, language):
        return by_tag[tag]
    raise InputError(
        "This model has no language {language}. It has {known}.",
        language=language,
        known=", ".join(by_tag),
    )
