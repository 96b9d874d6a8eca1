"""Model-written practice sentences. Any from the test set would give its reference away."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from yakugo.languages import base_language, script_of
from yakugo.ratings.scale import Scale
from yakugo_platform.tasks.models import Track

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Example(NamedTuple):
    source: dict[str, str]
    faithful: dict[str, str]
    flawed: dict[str, str]
    expected: tuple[float, float]
    """The part of the scale that suits the flawed translation, from 0, the worst, to 1."""
    flaw: "StrOrPromise"


FAITHFUL_SCORES = (0.8, 1)
FAITHFUL = _("It says all that the source says, and nothing else.")
EXAMPLES = [
    Example(
        source={
            "en": "The bridge was closed for two days because of the flood.",
            "ja": "洪水のため、その橋は2日間通行止めになった。",
            "zh": "由于洪水，这座桥封闭了两天。",
            "zh-Hant": "由於洪水，這座橋封閉了兩天。",
        },
        faithful={
            "en": "Flooding closed the bridge for two days.",
            "ja": "その橋は洪水で2日間閉鎖された。",
            "zh": "这座桥因洪水关闭了两天。",
            "zh-Hant": "這座橋因洪水關閉了兩天。",
        },
        flawed={
            "en": "A new bridge was opened during the festival.",
            "ja": "祭りの期間中に新しい橋が開通した。",
            "zh": "节日期间，一座新桥通车了。",
            "zh-Hant": "節日期間，一座新橋通車了。",
        },
        expected=(0, 0.25),
        flaw=_("It reads well, but almost none of the meaning is left."),
    ),
    Example(
        source={
            "en": "The samples were dried overnight and weighed the next morning.",
            "ja": "試料を一晩乾燥させ、翌朝に重さを量った。",
            "zh": "将样品干燥一夜，第二天早上称重。",
            "zh-Hant": "將樣品乾燥一夜，第二天早上秤重。",
        },
        faithful={
            "en": "After drying overnight, the samples were weighed in the morning.",
            "ja": "試料は一晩乾燥させた後、翌朝秤量した。",
            "zh": "样品干燥过夜后，于次日早晨称重。",
            "zh-Hant": "樣品乾燥過夜後，於次日早晨秤重。",
        },
        flawed={
            "en": "The samples were dried overnight.",
            "ja": "試料を一晩乾燥させた。",
            "zh": "将样品干燥了一夜。",
            "zh-Hant": "將樣品乾燥了一夜。",
        },
        expected=(0.25, 0.7),
        flaw=_("What it says is right, but half of the sentence is missing."),
    ),
    Example(
        source={
            "en": "The new method uses less power than the old one.",
            "ja": "新しい手法は従来の手法より消費電力が少ない。",
            "zh": "新方法比旧方法耗电更少。",
            "zh-Hant": "新方法比舊方法耗電更少。",
        },
        faithful={
            "en": "The new method consumes less power than the previous one.",
            "ja": "新手法の消費電力は従来手法よりも小さい。",
            "zh": "新方法的功耗低于旧方法。",
            "zh-Hant": "新方法的功耗低於舊方法。",
        },
        flawed={
            "en": "The new method uses more power than the old one.",
            "ja": "新しい手法は従来の手法より消費電力が多い。",
            "zh": "新方法比旧方法耗电更多。",
            "zh-Hant": "新方法比舊方法耗電更多。",
        },
        expected=(0, 0.45),
        flaw=_("Only one word is wrong, but it reverses the meaning."),
    ),
]


def practice_screens(track: Track, width: int, scale: Scale) -> list[dict[str, Any]]:
    source, target = practice_languages(track)

    def content(example: Example, is_faithful: bool) -> dict[str, Any]:
        return {
            "source": example.source[source],
            "text": (example.faithful if is_faithful else example.flawed)[target],
            "languages": [source, target],
            "expected": on_scale(scale, FAITHFUL_SCORES if is_faithful else example.expected),
            "advice": FAITHFUL if is_faithful else example.flaw,
        }

    first, second, third = EXAMPLES
    if width == 1:
        screens = [[(first, True)], [(second, False)], [(third, False)], [(first, False)]]
    else:
        screens = [[(each, each is second), (each, each is not second)] for each in EXAMPLES]
    return [{"contents": [content(*item) for item in screen]} for screen in screens]


def practice_languages(track: Track) -> list[str]:
    """A pair of languages that the examples lack practises on English paraphrases."""
    languages = list(map(_as_in_examples, track.languages))
    return languages if set(languages) <= set(EXAMPLES[0].source) else ["en", "en"]


def _as_in_examples(language: str) -> str:
    base = base_language(language)
    return "zh-Hant" if base == "zh" and script_of(language) == "Hant" else base


def on_scale(scale: Scale, shares: tuple[float, float]) -> list[int]:
    worst, best = scale.ends
    return sorted(round(worst + share * (best - worst)) for share in shares)
