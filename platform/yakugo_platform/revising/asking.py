"""Putting a question to a worker, from a web process, and saying why there is no answer."""

import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings

from yakugo.messages import Message
from yakugo_platform.jobs.models import Queue, Worker
from yakugo_platform.revising.lines import line
from yakugo_platform.revising.questions import Question, Reply
from yakugo_platform.web.rates import Counter, seconds_left

LONGEST_SOURCE = 600
WAIT_SECONDS = 20
MOST_WAITING, MOST_OF_ONE_PARTY = 4, 2
"""In one web process, whose other threads stay free for pages, uploads and ratings."""

NO_WORKER = Message(
    "No worker keeps a model loaded, so this is a plain editor. The site's operator can start one"
    " with “yakugo worker --queue revising”, which needs the “baselines” extra."
)
NO_MODEL = Message("No model is set up here, so this is a plain editor.")
TOO_LONG = Message(
    "The model takes sentences of up to {limit} characters, so this is a plain editor.",
    limit=LONGEST_SOURCE,
)

_waiting: list[str] = []
_lock = threading.Lock()


class Unanswered(Exception):
    def __init__(self, reason: Message, retry_after: float | None = None) -> None:
        self.reason, self.retry_after = reason, retry_after


class TooOften(Unanswered):
    """The party has reached its limit for this minute."""


class Unavailable(Unanswered):
    """Asking again will not help soon, so the page becomes a plain editor."""


def ask(question: Question, party: str) -> Any:
    """`party` names who shares a rate limit, such as a team."""
    if not question.model:
        raise Unavailable(NO_MODEL)
    if len(question.source) > LONGEST_SOURCE:
        raise Unavailable(TOO_LONG)
    names = list(Worker.objects.alive().filter(queue=Queue.REVISING).values_list("name", flat=True))
    if not names:
        raise Unavailable(NO_WORKER)
    counter = Counter("revisions", party)
    if counter.read() >= settings.REVISIONS_PER_MINUTE:
        reason = Message(
            "The model has answered you {limit} times this minute, which is the limit. It goes on"
            " in {seconds} seconds, and you can still edit by hand.",
            limit=settings.REVISIONS_PER_MINUTE,
            seconds=seconds_left(),
        )
        raise TooOften(reason, seconds_left())
    with _place_for(party):
        reply = _exchange(question, names)
    if reply.is_loading:
        raise Unanswered(Message("The model is being loaded. You can type meanwhile."), 1)
    counter.count()
    if reply.refusal:
        raise Unanswered(Message.from_json(reply.refusal))
    return reply.found


@contextmanager
def _place_for(party: str) -> Iterator[None]:
    with _lock:
        if len(_waiting) >= MOST_WAITING or _waiting.count(party) >= MOST_OF_ONE_PARTY:
            raise Unanswered(Message("The model is busy, and will answer in a moment."), 0.3)
        _waiting.append(party)
    try:
        yield
    finally:
        with _lock:
            _waiting.remove(party)


def _exchange(question: Question, workers: list[str]) -> Reply:
    question.expires = time.time() + WAIT_SECONDS
    sent = question.model_dump_json().encode()
    try:
        for worker in random.sample(workers, len(workers)):
            with suppress(ConnectionRefusedError):  # Its last heartbeat can outlive it.
                return Reply.model_validate_json(line().ask(worker, sent, WAIT_SECONDS))
    except TimeoutError:
        reason = Message(
            "The model did not answer within {seconds} seconds. Your text is safe. Try again.",
            seconds=WAIT_SECONDS,
        )
        raise Unanswered(reason) from None
    except (EOFError, OSError):
        reason = Message(
            "The model's worker stopped, or was cut off, before it answered. Your text is safe."
            " Try again in a few seconds."
        )
        raise Unanswered(reason) from None
    raise Unavailable(NO_WORKER)
