"""BCP 47 tags, and what CLDR knows of their parts."""

import re
from functools import cache
from typing import NamedTuple

from yakugo.languages import cldr

_TAG = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<extension>[a-z]{3}))?(?:-(?P<script>[a-z]{4}))?"
    r"(?:-(?P<region>[a-z]{2}|\d{3}))?(?:-(?P<variant>[a-z\d]{4,8}))?(?:-[tux](?:-[a-z\d]{1,8})+)?"
)
_NOT_IN_CLDR = {"enu": "en", "zh-chs": "zh-hans", "zh-cht": "zh-hant"}  # Windows' and Trados'.
_ANY_REGION = "XX"  # As in mBART's `en_XX`.


class Tag(NamedTuple):
    language: str
    script: str = ""
    region: str = ""
    variant: str = ""

    def __str__(self) -> str:
        return "-".join(filter(None, self))

    @property
    def is_bare(self) -> bool:
        return not any(self[1:])

    @property
    def is_known(self) -> bool:
        return self.language != "und" and self.language in _likely()

    @property
    def cldr_name(self) -> str:
        return str(self).replace("-", "_")

    def filled(self) -> "Tag":
        """With the likeliest script and region: `zh-TW` is `zh-Hant-TW`."""
        keys = (f"{self.language}_{self.script}", f"{self.language}_{self.region}", self.language)
        likely = next(filter(None, map(_likely().get, keys)), "und_Latn_")
        _, script, region = likely.split("_")
        return self._replace(script=self.script or script, region=self.region or region)

    def shortened(self) -> "Tag":
        """Without what tells no variant from another: `ja-JP` is `ja`, but `zh-CN` stays."""
        if self.is_bare:
            return self
        usual, tag = Tag(self.language).filled(), self
        if self.language in _written_several_ways():
            return tag
        if tag.script == usual.script:
            tag = tag._replace(script="")
        if tag.region == usual.region and not named_variants(self.language):
            tag = tag._replace(region="")
        return tag


def parse_tag(spelling: str) -> Tag | None:
    """The tag that `zho_Hant` or `PT-br` spells. Its language may be one that CLDR lacks."""
    text = spelling.strip().lower().replace("_", "-").removesuffix(".utf-8")
    found = _TAG.fullmatch(_NOT_IN_CLDR.get(text, text))
    if not found:
        return None
    usual = _current(found["language"])
    if found["extension"]:  # `zh-yue` is `yue`, but `zh-eng` is a pair.
        within, usual = usual, _current(found["extension"])
        if within.language not in ("zh", "ar") or _family(within) != _family(usual):
            return None
    script, region = (found["script"] or "").title(), (found["region"] or "").upper()
    script = "Kore" if script == "Hang" else script  # NLLB's `kor_Hang` is ordinary Korean.
    region = {_ANY_REGION: "", "UK": "GB"}.get(region, region)
    if region.lower() == usual.language and region not in cldr.locale("en").territories:
        region = ""  # `en-EN`, after the pattern of `de-DE`.
    variant = found["variant"] or ""
    if (
        (script and script not in cldr.locale("en").scripts)
        or (region and region not in cldr.locale("en").territories)
        or (variant and variant.upper() not in cldr.locale("en").variants)
    ):
        return None
    return Tag(usual.language, script or usual.script, region or usual.region, variant)


def language_of_country(code: str) -> Tag | None:
    """`ja` for `jp`, and `cs` for `cz`."""
    likely = _likely().get(f"und_{code.upper()}")
    return Tag(likely.partition("_")[0]) if likely else None


@cache
def named_variants(language: str) -> frozenset[str]:
    """Those with names of their own, such as `pt_BR`, Brazilian Portuguese."""
    names = map(str, cldr.locale("en").languages)
    return frozenset(name for name in names if name.startswith(f"{language}_"))


def _current(code: str) -> Tag:
    """`cs` for `ces` and `cze`, `he` for `iw`, `zh` for `cmn`, and `fa-AF` for `prs`."""
    alias = cldr.table("language_aliases").get(code, code)
    language, _, part = alias.partition("_")
    return Tag(language, script=part) if len(part) == 4 else Tag(language, region=part)


def _family(tag: Tag) -> str:
    return tag.filled().script[:3]  # Hans and Hant are one.


def _likely() -> dict[str, str]:
    return cldr.table("likely_subtags")


@cache
def _written_several_ways() -> frozenset[str]:
    """The languages whose script depends on the country, such as Chinese and Serbian."""
    keys = (key.split("_") for key in _likely() if "_" in key)
    return frozenset(language for language, part, *_ in keys if part.isupper())
