"""A team's guess, for the pages and the API."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404

from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.doubts.guesses import Doubts, doubts_of, is_offered, kept_guesses


def find_guess(user: User, pk: int) -> tuple[Viewer, Doubts]:
    """To all but its team, organisers too, it is as if it did not exist."""
    own = kept_guesses().filter(pk=pk, team__memberships__user=user)
    guess = own.select_related("test_set__track__task", "test_set__phase").first()
    if not (guess and is_offered(guess.test_set.track.task)):
        raise Http404
    viewer = Viewer(user, guess.test_set.track.task)
    viewer.require_entrant(guess.test_set)
    return viewer, doubts_of(guess)


def doubts_context(doubts: Doubts | None) -> dict[str, Any]:
    """For `submissions/doubts.html`."""
    cards = [
        {"number": each["line"], "source": each["source"], "output": list(_pieces(each))}
        for each in (doubts.sentences if doubts else [])
    ]
    return {"doubts": doubts, "doubtful": cards}


def _pieces(sentence: dict[str, Any]) -> Iterator[tuple[str, str]]:
    output, at = sentence["output"], 0
    for start, end in sentence["spans"]:
        yield from ((output[at:start], ""), (output[start:end], "doubtful"))
        at = end
    yield output[at:], ""
