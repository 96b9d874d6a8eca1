"""Post-edits in error review: each one's changes, and picking out those that HTER understates."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from yakugo import terms
from yakugo_platform.human.rankings.stored import Stored

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Kind(NamedTuple):
    label: "StrOrPromise"
    holds: Callable[[Stored], object]


def _is_small_but_grave(answer: Stored) -> bool:
    from yakugo.ratings.edit_figures import GRAVE, SMALL_EDIT

    return answer["grade"] in GRAVE and answer["score"] <= SMALL_EDIT


KINDS = {
    "removed": Kind(_("A required term was removed"), lambda answer: answer["removed"]),
    "grave": Kind(_("A small edit, but a low grade"), _is_small_but_grave),
}


def is_of_kind(answers: list[Stored], kind: str) -> bool:
    """Whether any of a sentence's post-edits is. An unknown kind takes them all."""
    return kind not in KINDS or any(map(KINDS[kind].holds, answers))


def shown(answer: Stored, language: str) -> dict[str, Any]:
    """For `human/post_edits.html`."""
    from yakugo.post_edits.changes import changes
    from yakugo.post_edits.measuring import post_edit

    texts = answer["text"], answer["edited"]
    pieces = changes(*texts, post_edit(*texts, language, answer["tokenizer"]))
    return answer | {
        # A space that is struck through would read as a hyphen.
        "changes": [(*text.partition(text.strip() or text), fate) for text, fate in pieces],
        "removed": list(map(terms.shown, answer["removed"])),
    }
