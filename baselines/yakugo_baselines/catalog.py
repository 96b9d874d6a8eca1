"""The models on offer, and what can be known of any model without loading it, or torch."""

import json
import re
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from yakugo.languages import is_language, language_pair
from yakugo.messages import InputError
from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_baselines.systems import SERVER_SYSTEMS, SYSTEMS, default_system, systems_that_read

Pair = tuple[str, str]


@dataclass(frozen=True)
class ModelFacts:
    source: str
    """Its folder, its name on the Hugging Face hub, or its server's URL."""
    systems: tuple[str, ...] = tuple(SYSTEMS)
    pairs: tuple[Pair, ...] = ()
    languages: tuple[str, ...] = ()
    """It translates between any two of these. With neither these nor pairs, it may know any."""
    licence: str = ""
    gigabytes: float = 0

    @property
    def short_name(self) -> str:
        """It gives no path or address away."""
        name = self.source.partition("#")[2] or "server" if is_server(self.source) else self.source
        return PurePath(name).name

    @property
    def is_known(self) -> bool:
        return self.systems != tuple(SYSTEMS)

    @property
    def best_system(self) -> str:
        """A model that is not known is most likely a translator from the hub."""
        return default_system(self.systems if self.is_known else _TRANSLATING)

    def translates(self, pair: Pair) -> bool:
        if self.pairs:
            return any(is_pair(known, pair) for known in self.pairs)
        return not self.languages or all(
            any(is_language(known, language) for known in self.languages) for language in pair
        )


def is_pair(known: Pair, wanted: Pair) -> bool:
    return all(map(is_language, known, wanted))


def is_server(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


_TRANSLATING, _PROMPTED = systems_that_read("source"), systems_that_read("prompt")
_OPUS_PAIRS = "en-de de-en en-es es-en en-fr fr-en en-ru ru-en en-zh zh-en"
_M2M_LANGUAGES = """
    af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga gd gl gu ha
    he hi hr ht hu hy id ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn mr ms my ne
    nl no nso oc or pa pl ps pt ro ru sd si sk sl so sq sr ss su sv sw ta th tl tn tr uk ur uz vi wo
    xh yi yo zh zu
"""
_QWEN_LANGUAGES = "ar de en es fr it ja ko pt ru th vi zh"

PRETRAINED = (
    *(
        ModelFacts(
            f"Helsinki-NLP/opus-mt-{pair}",
            _TRANSLATING,
            pairs=((pair[:2], pair[3:]),),
            licence="CC BY 4.0 / Apache 2.0",
            gigabytes=0.3,
        )
        for pair in _OPUS_PAIRS.split()
    ),
    ModelFacts("facebook/m2m100_418M", _TRANSLATING, (), (*_M2M_LANGUAGES.split(),), "MIT", 1.9),
    ModelFacts(
        "Qwen/Qwen2.5-1.5B-Instruct", _PROMPTED, (), (*_QWEN_LANGUAGES.split(),), "Apache 2.0", 3.1
    ),
    ModelFacts(
        "google-t5/t5-small",
        _TRANSLATING,
        pairs=(("en", "de"), ("en", "fr"), ("en", "ro")),
        licence="Apache 2.0",
        gigabytes=0.2,
    ),
)
"""The best for a pair comes first. Each may be used for any purpose, and runs on a CPU."""


def offered_models(pair: Pair) -> list[ModelFacts]:
    return [one for one in (describe(str(BUNDLED_MODEL)), *PRETRAINED) if one.translates(pair)]


def default_model(pair: Pair) -> ModelFacts:
    for model in offered_models(pair):
        return model
    raise InputError(
        "No model on offer translates {pair}. Name one with --model, such as "
        "facebook/nllb-200-distilled-600M, or train one.",
        pair="-".join(pair),
    )


def describe(source: str) -> ModelFacts:
    """From the list above, or a folder's configuration. Of any other model nothing is ruled out."""
    if is_server(source):
        return ModelFacts(source, SERVER_SYSTEMS)
    if own := _settings(source, "yakugo.json"):
        reads = ["source", "terms", *["pairs"] * own.get("reads_inline_terms", False)]
        systems = systems_that_read(*reads, has_editor=Path(source, "editor").is_dir())
        return ModelFacts(source, systems, tuple(map(language_pair, own.get("pairs", ()))))
    if config := _settings(source, "config.json"):
        if tuning := config.get("yakugo"):
            pair = language_pair(tuning["pair"])
            return ModelFacts(source, systems_that_read("source", "terms"), (pair,))
        pairs = tuple(named_prefixes(config)) or marian_pairs(
            _settings(source, "tokenizer_config.json")
        )
        translates = config.get("is_encoder_decoder")
        return ModelFacts(source, _TRANSLATING if translates else _PROMPTED, pairs)
    for model in PRETRAINED:
        if model.source == source:
            return model
    if opus := re.fullmatch(r"Helsinki-NLP/opus-mt-(?:tc-big-)?([a-z]{2})-([a-z]{2})", source):
        return ModelFacts(source, _TRANSLATING, ((opus[1], opus[2]),))
    return ModelFacts(source)


def named_prefixes(config: dict[str, Any]) -> dict[Pair, str]:
    """What a T5 model's configuration says to put before a source, for each of its pairs."""
    return {
        (found[1], found[2]): settings["prefix"]
        for task, settings in (config.get("task_specific_params") or {}).items()
        if (found := re.fullmatch(r"translation_(\w+)_to_(\w+)", task)) and "prefix" in settings
    }


def marian_pairs(tokenizer: dict[str, Any]) -> tuple[Pair, ...]:
    """A bilingual Marian's one pair. Longer codes may stand for whole families of languages."""
    source, target = tokenizer.get("source_lang") or "", tokenizer.get("target_lang") or ""
    return ((source, target),) if len(source) == len(target) == 2 else ()


def _settings(folder: str, name: str) -> dict[str, Any]:
    """Nothing if the file is elsewhere or damaged: loading the model will then say why."""
    try:
        return dict(json.loads(Path(folder, name).read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}
