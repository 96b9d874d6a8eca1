"""The people around a task, and which of them each kind of thing is for at each stage."""

from typing import NamedTuple

VISITOR, ANNOTATOR, STRANGER = "visitor", "annotator", "stranger"
APPLICANT, RIVAL, PARTICIPANT, ORGANISER = "applicant", "rival", "participant", "organiser"
# The stranger organises another task, and the applicant's team waits for approval.
OUTSIDERS = (VISITOR, ANNOTATOR, STRANGER, RIVAL, PARTICIPANT)
EVERYONE = (*OUTSIDERS, APPLICANT, ORGANISER)
OPERATOR = "operator"

PHASES = ("upcoming", "open", "closed", "frozen", "released")


class Stage(NamedTuple):
    phase: str
    board: str = "public"

    def __str__(self):
        return f"{self.phase}-{self.board}"

    def has_reached(self, phase):
        return PHASES.index(self.phase) >= PHASES.index(phase)


def only(*people, since="upcoming", before=None, boards=None):
    """An audience: a function from a stage to the people who are let in at that stage."""

    def audience(stage):
        is_in_time = stage.has_reached(since) and not (before and stage.has_reached(before))
        return set(people) if is_in_time and stage.board in (boards or [stage.board]) else set()

    return audience


def either(*audiences):
    return lambda stage: set().union(*(audience(stage) for audience in audiences))


SIGNED_IN = (STRANGER, APPLICANT, RIVAL, PARTICIPANT, ORGANISER)
MEMBERS = (APPLICANT, RIVAL, PARTICIPANT)
APPROVED = (RIVAL, PARTICIPANT)

anyone = only(*EVERYONE)
nobody = only()
organisers = only(ORGANISER)
organisers_until_frozen = only(ORGANISER, before="frozen")
entrants = only(*APPROVED, since="open")
reference_readers = either(organisers, only(*EVERYONE, since="released"))
source_readers = either(reference_readers, entrants)
board_readers = either(organisers, only(*EVERYONE, boards=["public", "anonymous"]))


def insiders(member):
    return only(member, ORGANISER)


def name_readers(member):
    return either(insiders(member), only(*EVERYONE, boards=["public"]))


def score_readers(member):
    return either(board_readers, only(member, boards=["hidden"]))


def output_readers(member):
    return either(insiders(member), only(*EVERYONE, since="released", boards=["public"]))
