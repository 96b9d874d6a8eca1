"""Model-written exercises in post-editing. The page compares each answer with `mended`."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from yakugo_platform.annotation.practice import EXAMPLES, Example, practice_languages
from yakugo_platform.tasks.models import Track

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Exercise(NamedTuple):
    example: Example
    text: dict[str, str]
    mended: dict[str, str]
    advice: "StrOrPromise"
    term: dict[str, str] | None = None


BRIDGE, SAMPLES, POWER = EXAMPLES
EXERCISES = [
    Exercise(
        POWER,
        POWER.flawed,
        POWER.source,
        _("One word reverses the meaning. The change is small, but the grade is D."),
    ),
    Exercise(
        SAMPLES,
        SAMPLES.faithful,
        SAMPLES.faithful,
        _("It could be put in other words, but nothing in it is wrong."),
    ),
    Exercise(
        BRIDGE,
        {
            "en": "The bridge was closed for two days because of the high water.",
            "ja": "大水のため、その橋は2日間通行止めになった。",
            "zh": "由于大水，这座桥封闭了两天。",
            "zh-Hant": "由於大水，這座橋封閉了兩天。",
        },
        BRIDGE.source,
        _("The meaning is right, but the required term must take the place of its synonym."),
        {"en": "flood", "ja": "洪水", "zh": "洪水", "zh-Hant": "洪水"},
    ),
]


def exercises(track: Track, shows_terms: bool) -> list[dict[str, Any]]:
    source, target = languages = practice_languages(track)

    def content(exercise: Exercise) -> dict[str, Any]:
        terms = [exercise.term[target]] if exercise.term else []
        # Among paraphrases, the source must not be the very text that is asked for.
        is_answer = exercise.example.source[source] == exercise.mended[target]
        return {
            "source": (exercise.example.faithful if is_answer else exercise.example.source)[source],
            "text": exercise.text[target],
            "mended": exercise.mended[target],
            "languages": languages,
            "advice": exercise.advice,
            "terms": terms,
            "listed": terms,
        }

    return [content(exercise) for exercise in EXERCISES if shows_terms or not exercise.term]
