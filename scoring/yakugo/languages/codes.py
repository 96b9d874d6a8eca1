"""Language codes and pairs, as users and other tools spell them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from yakugo.languages import cldr
from yakugo.languages.names import parse_name
from yakugo.languages.tags import Tag, language_of_country, named_variants, parse_tag
from yakugo.messages import InputError

_LONGEST = 80


def language_code(spelling: str) -> str:
    """`ja` for `JA`, `ja-JP`, `jpn` and `Japanese`; `zh-TW` for `zh_tw`."""
    tag = isinstance(spelling, str) and read_tag(spelling)
    if not tag:
        raise InputError("“{code}” is not a language code. Use one such as ja.", code=str(spelling))
    return str(tag)


def base_language(spelling: str) -> str:
    """The code without its variant: `zh` for `zh-TW`."""
    return language_code(spelling).partition("-")[0]


def named_language(text: str, readers: Iterable[str] = ()) -> str | None:
    """The code, if the text names a known language, in English or in one of `readers`."""
    tags = (parse_name(text, reader) for reader in readers if len(text) <= _LONGEST)
    tag = read_tag(text) or next(filter(None, tags), None)
    return str(tag.shortened()) if tag and tag.is_known else None


@lru_cache(maxsize=1024)
def read_tag(spelling: str) -> Tag | None:
    if spelling in cldr.WITHOUT_LOADING:
        return Tag(spelling)
    if len(spelling) > _LONGEST:
        return None
    tag = parse_tag(spelling)
    if not tag:
        tag = parse_name(spelling, "en")
    elif not tag.is_known and (country := language_of_country(tag.language)):
        tag = tag._replace(language=country.language)
    elif not tag.is_known:
        tag = parse_name(spelling, "en") or tag
    return tag and tag.shortened()


def language_pair(spelling: str) -> tuple[str, str]:
    """The source and target of `ja-en`, `en-zh_TW`, `pt-BR-en`, `eng-ces` or `English-Thai`."""
    text = spelling.strip()
    readings: dict[tuple[str, str], tuple[bool, ...]] = {}
    for cut in re.finditer("[-_]", "" if _is_one_variant(text) else text[: 2 * _LONGEST]):
        sides = text[: cut.start()], text[cut.end() :]
        source, target = map(read_tag, sides)
        if source and target:
            readings[str(source), str(target)] = _likelihood(cut[0], sides, (source, target))
    if not readings:
        raise InputError("“{pair}” is not a language pair. Use one such as ja-en.", pair=spelling)
    best = [pair for pair, rank in readings.items() if rank == max(readings.values())]
    if len(best) > 1:
        first, second = ("-".join(code.replace("-", "_") for code in pair) for pair in best[:2])
        raise InputError(
            "“{pair}” can be read in two ways. Write {first} or {second}.",
            pair=spelling,
            first=first,
            second=second,
        )
    return best[0]


def _is_one_variant(text: str) -> bool:
    """`zh-TW` is not from Chinese into Twi, nor `pt-BR` from Portuguese into Breton."""
    tag = parse_tag(text) if re.fullmatch("[a-z]{2}[-_][A-Z]{2}", text) else None
    return tag is not None and (tag.language == "zh" or _has_name(tag)) and _is_spoken(tag)


def _likelihood(cut: str, sides: tuple[str, str], tags: tuple[Tag, Tag]) -> tuple[bool, ...]:
    """What tells `en` and `fr-CA` from `en-FR` and `ca`, the surest sign first."""
    return (
        cut == "-" and "-" not in "".join(sides),
        all(side[:2].islower() for side in sides),
        all(tag.is_known for tag in tags),
        all(tag.is_bare or _has_name(tag) for tag in tags),
        all(tag.is_bare or _is_spoken(tag) for tag in tags),
    )


def _has_name(tag: Tag) -> bool:
    return tag.cldr_name in named_variants(tag.language)


def _is_spoken(tag: Tag) -> bool:
    return not cldr.locales().isdisjoint((tag.cldr_name, tag.filled().cldr_name))
