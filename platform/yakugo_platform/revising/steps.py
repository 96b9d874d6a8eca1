"""One step on the page: it is applied to the draft here, and the model then does the rest.

The browser holds the draft, and sends it with each step. So a step that comes twice, or from an
old tab, changes nothing of any other's.
"""

from dataclasses import asdict
from typing import Annotated, Any, Literal

from django.utils.translation import gettext
from pydantic import BaseModel, Field, Json

from yakugo.messages import InputError, Message
from yakugo_baselines.revising import Correction, Draft, Offer, offers
from yakugo_platform.annotation.ticks import browser_terms
from yakugo_platform.revising.askers import Asker
from yakugo_platform.revising.asking import Unanswered, Unavailable, ask
from yakugo_platform.revising.box import edited, up_to_caret
from yakugo_platform.revising.questions import Question, Verb

LONGEST_TEXT = 3000
Number = Annotated[int, Field(ge=0, lt=2**31)]
Action = Literal[
    "load",
    "start",
    "again",
    "replace",
    "pin",
    "unpin",
    "cross_out",
    "allow",
    "accept",
    "type",
    "alternatives",
    "remember",
    "undo_remember",
    "forget",
]


class Step(BaseModel):
    """The fields that a page posts. Offsets count code points of the draft's text."""

    action: Action
    draft: Json[dict[str, Any]] | None = None
    text: str | None = None
    """What the box holds, if it was edited by hand since the draft."""
    start: Number = 0
    end: Number = 0
    phrase: str = ""
    original: str = ""
    """The source phrase of the offer whose target is `phrase`."""
    number: Number = 0

    line: Number = 0
    """A reference writer's sentence. Others give the next three."""
    baseline: str = ""
    source: str = ""
    terms: str = ""


class Turn:
    """`told` is the reply so far. It keeps the step's own effect if the model does not answer."""

    def __init__(self, asker: Asker, step: Step) -> None:
        self.asker, self.step = asker, step
        language = asker.track.target_language
        self.draft = (
            Draft.from_json(step.draft | {"language": language}) if step.draft else Draft(language)
        )
        if max(map(len, [self.draft.text, step.text or "", step.phrase])) > LONGEST_TEXT:
            raise InputError(
                "The model takes translations of up to {limit} characters.", limit=LONGEST_TEXT
            )
        if step.text is not None:
            self.draft = edited(self.draft, step.text)
        self.told: dict[str, Any] = {}

    def take(self) -> None:
        step, memory = self.step, self.asker.memory
        match step.action:
            case "load":
                self._ask("load")
            case "alternatives":
                self.told["alternatives"] = self._ask("alternatives")
            case "remember":
                if found := self._ask("correction"):
                    self.told["number"] = memory.keep(Correction(**found))
            case "undo_remember":
                memory.undo(step.number)
            case "forget":
                memory.forget(self._offer().correction)
            case "start":
                self.told["terms"] = browser_terms(self.asker.terms)
                self._revise(self.draft, "translate" if self.asker.system else "revise")
            case "type":
                self.told |= self._shown(self.draft)
                if step.phrase.strip():
                    self.draft = up_to_caret(self.draft, step.phrase)
                    self.told["completed"] = self._revised("revise")
                else:
                    self._ask("load")  # The page learns whether it is a plain editor.
            case _:
                self._revise(self._applied(), "revise")

    def tell_why(self, obstacle: Unanswered) -> None:
        self.told["obstacle"] = {
            "reason": obstacle.reason.render(gettext),
            "retryAfter": obstacle.retry_after,
            "isLasting": isinstance(obstacle, Unavailable),
        }

    def _applied(self) -> Draft:
        draft, step = self.draft, self.step
        match step.action:
            case "replace":
                return draft.replace(step.start, step.end, step.phrase)
            case "pin" | "unpin" | "cross_out":
                return getattr(draft, step.action)(step.start, step.end)
            case "allow":
                return draft.allow(step.phrase)
            case "accept":
                return draft.accept(self._offer())
        return draft

    def _revise(self, draft: Draft, verb: Verb) -> None:
        self.draft = draft
        self.told |= self._shown(draft)
        self.told["revised"] = self._revised(verb)

    def _revised(self, verb: Verb) -> dict[str, Any]:
        found = self._ask(verb)
        return self._shown(Draft.from_json(found["draft"])) | {
            "changes": found["changes"],
            "warnings": [Message.from_json(each).render(gettext) for each in found["warnings"]],
        }

    def _shown(self, draft: Draft) -> dict[str, Any]:
        return {
            "draft": draft.to_json(),
            "offers": [asdict(each.correction) for each in self._offers(draft)],
        }

    def _offers(self, draft: Draft) -> list[Offer]:
        asker = self.asker
        source = asker.source.lower()
        likely = [each for each in asker.memory.corrections if each.source.lower() in source]
        return offers(likely, asker.source, draft, asker.track.source_language)

    def _offer(self) -> Offer:
        meant = self.step.original, self.step.phrase
        for offer in self._offers(self.draft):
            if (offer.correction.source, offer.correction.target) == meant:
                return offer
        raise InputError("This correction is no longer remembered.")

    def _ask(self, verb: Verb) -> Any:
        asker, step = self.asker, self.step
        question = Question(
            verb=verb,
            languages=asker.track.languages,
            model=asker.model,
            rule=asker.track.rule,
            source=asker.source,
            terms=asker.terms,
            system=asker.system,
            draft=self.draft.to_json(),
            start=step.start,
            end=step.end,
            phrase=step.phrase,
        )
        return ask(question, asker.party)
