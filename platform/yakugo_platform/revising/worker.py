"""The revising worker: it answers one question at a time, with models that it keeps loaded."""

import logging
import time
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any, NoReturn

from django.db import Error, connection

from yakugo.messages import InputError, Message
from yakugo_baselines.revising import Change, Draft
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.jobs.models import Queue
from yakugo_platform.jobs.paths import without_paths
from yakugo_platform.jobs.time_limit import TimeIsUp, time_limit
from yakugo_platform.jobs.worker import report_for_work
from yakugo_platform.revising.lines import line
from yakugo_platform.revising.protocols import Writing
from yakugo_platform.revising.questions import Question, Reply
from yakugo_platform.revising.shelf import Loaded, Shelf

SEARCH_SECONDS = 10
TOO_HARD = Message(
    "The model gave up on this after {seconds} seconds. Try a shorter sentence, or fix less of it.",
    seconds=SEARCH_SECONDS,
)
FAULT = Message("The model met an internal error, which is logged for the site's operator.")

logger = logging.getLogger(__name__)


def answer_questions(number: int) -> NoReturn:
    name, _ = report_for_work(Queue.REVISING, number)
    shelf = Shelf()
    with suppress(Error, InputError):  # A worker may start before its database does.
        _load_for_open_campaigns(shelf)
    connection.close()
    line().serve(name, partial(answer, shelf))


def answer(shelf: Shelf, sent: bytes) -> bytes:
    try:
        reply = _reply(shelf, Question.model_validate_json(sent))
    except InputError as refusal:
        reply = Reply(refusal=without_paths(refusal.message).to_json())
    except TimeIsUp:
        reply = Reply(refusal=TOO_HARD.to_json())
    except Exception:
        logger.exception("a revision failed")
        reply = Reply(refusal=FAULT.to_json())
    return reply.model_dump_json().encode()


def _reply(shelf: Shelf, question: Question) -> Reply:
    if time.time() > question.expires:
        raise InputError("The question came too late. Check that the site's clocks are in step.")
    if not (model := shelf.take(question.languages, question.model)):
        return Reply(is_loading=True)
    with time_limit(SEARCH_SECONDS):
        return Reply(found=_found(model, question))


def _found(model: Loaded, question: Question) -> Any:
    if question.verb == "load":
        return None
    source, terms, rule = question.source, question.terms, question.rule
    draft, span = Draft.from_json(question.draft), (question.start, question.end)
    match question.verb:
        case "translate":
            made = model.translator.translate([source], [terms], question.system, rule=rule)
            return _told(Draft(draft.language, made.outputs[0]), [], made.warnings)
        case "revise":
            revision = model.reviser.revise(source, draft, terms, rule)
            return _told(revision.draft, revision.changes, revision.warnings)
        case "alternatives":
            return model.reviser.alternatives(source, draft, *span, terms)
        case "correction":
            correction = model.reviser.correction(source, draft, *span, question.phrase)
            return correction and asdict(correction)


def _told(draft: Draft, changes: list[Change], warnings: list[Message]) -> dict[str, Any]:
    return {
        "draft": draft.to_json(),
        "changes": [(each.start, each.end) for each in changes],
        "warnings": [each.to_json() for each in warnings],
    }


def _load_for_open_campaigns(shelf: Shelf) -> None:
    """Any other waits until it is asked for, so a site that never revises never loads torch."""
    campaigns = Campaign.objects.filter(protocol=Writing.name)
    for campaign in campaigns.select_related("test_set__track__task"):
        if campaign.is_open and campaign.options["model"]:
            shelf.take(campaign.test_set.track.languages, campaign.options["model"])
