from typing import Any

from django.http import HttpRequest
from ninja import Field, Schema

from yakugo_platform.doubts.guesses import Doubts, Status
from yakugo_platform.web.filters import message


class DoubtfulOut(Schema):
    line: int = Field(description="From 1.")
    source: str
    output: str
    spans: list[tuple[int, int]] = Field(description="Doubtful words' code points in `output`.")


class DoubtsOut(Schema):
    id: int | None
    status: Status
    url: str | None
    reason: str | None = Field(description="Why the status is `none`.")
    caution: str
    sentences: list[DoubtfulOut] = Field(description="Once it is done. The most doubtful is first.")


def present_doubts(request: HttpRequest, doubts: Doubts) -> dict[str, Any]:
    guess = doubts.guess
    return {
        "id": guess and guess.pk,
        "status": doubts.status,
        "url": guess and request.build_absolute_uri(guess.get_absolute_url()),
        "reason": message(doubts.reason) or None,
        "caution": message(doubts.caution),
        "sentences": doubts.sentences,
    }
