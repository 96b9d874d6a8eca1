"""Model-written lessons in marking errors. The page checks each answer against its `error`."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from yakugo.ratings.spans import ESA, MAJOR, MINOR, Span
from yakugo_platform.annotation.practice import (
    EXAMPLES,
    FAITHFUL,
    FAITHFUL_SCORES,
    Example,
    on_scale,
    practice_languages,
)
from yakugo_platform.tasks.models import Track

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Lesson(NamedTuple):
    example: Example
    wrong: dict[str, str] | None
    """The part of the flawed translation to mark, unless something is missing from it."""
    severity: str
    category: str
    advice: "StrOrPromise"


BRIDGE, SAMPLES, POWER = EXAMPLES
SLIP = BRIDGE._replace(
    flawed={
        "en": "Flooding closed the bridge for two day.",
        "ja": "その橋は洪水で2日間閉鎖をされた。",
        "zh": "这座桥因洪水关闭了两个天。",
        "zh-Hant": "這座橋因洪水關閉了兩個天。",
    },
    expected=(0.65, 0.95),
)
LESSONS = [
    Lesson(
        POWER,
        {"en": "more", "ja": "多い", "zh": "更多", "zh-Hant": "更多"},
        MAJOR,
        "Accuracy/Mistranslation",
        _("One word reverses the meaning. It would mislead a reader, so the error is major."),
    ),
    Lesson(
        SLIP,
        {"en": "day", "ja": "をされた", "zh": "两个天", "zh-Hant": "兩個天"},
        MINOR,
        "Fluency/Grammar",
        _("The grammar slips, but the meaning is clear, so the error is minor."),
    ),
    Lesson(
        SAMPLES,
        None,
        MAJOR,
        "Accuracy/Omission",
        _("Nothing is said of the weighing. That is half of the meaning, so the error is major."),
    ),
]


def tutorial_screens(track: Track, width: int) -> list[dict[str, Any]]:
    source, target = languages = practice_languages(track)

    def faithful(example: Example) -> dict[str, Any]:
        return {
            "source": example.source[source],
            "text": example.faithful[target],
            "languages": languages,
            "expected": on_scale(ESA, FAITHFUL_SCORES),
            "advice": FAITHFUL,
        }

    def flawed(lesson: Lesson) -> dict[str, Any]:
        text = lesson.example.flawed[target]
        error = Span(None, None, lesson.severity, lesson.category)
        if lesson.wrong:
            start = text.index(lesson.wrong[target])
            error = error._replace(start=start, end=start + len(lesson.wrong[target]))
        return faithful(lesson.example) | {
            "text": text,
            "error": error.to_json(),
            "expected": on_scale(ESA, lesson.example.expected),
            "advice": lesson.advice,
        }

    if width == 1:
        screens = [*([flawed(lesson)] for lesson in LESSONS), [faithful(POWER)]]
    else:
        screens = [[flawed(lesson), faithful(lesson.example)] for lesson in LESSONS]
        screens[1].reverse()
    return [{"contents": contents} for contents in screens]
