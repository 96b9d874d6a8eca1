"""Who may have a model's help, with which model and memory, and on which sentence."""

from dataclasses import dataclass

from yakugo.formats.files import one_line
from yakugo.limits import check_terms
from yakugo.messages import InputError
from yakugo_baselines.catalog import ModelFacts
from yakugo_baselines.systems import SYSTEMS
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.answers import invited
from yakugo_platform.annotation.models import Item
from yakugo_platform.organising.sentences import typed_term
from yakugo_platform.refusals import Forbidden
from yakugo_platform.revising.memory import Memory
from yakugo_platform.revising.offered import models_for_organisers, models_for_teams
from yakugo_platform.revising.protocols import Writing
from yakugo_platform.tasks.models import Track

MOST_TERMS = 20


@dataclass(frozen=True)
class Asker:
    party: str
    """Who shares a rate limit."""
    memory: Memory
    track: Track
    model: str
    source: str
    terms: list[str]
    system: str = ""
    """The baseline that gives the first translation, if not the model's best."""


def writer_at(token: str, line: int) -> Asker:
    """The holder of a link, at a line of one of their own batches."""
    writer = invited(token)
    campaign = writer.campaign
    # HTER counts what a person changed in a system's output, so no model may change any of it.
    if campaign.protocol != Writing.name:
        raise Forbidden("This campaign judges systems, so no model may help in it.")
    items = Item.objects.filter(batch__annotator=writer, sentence=line - 1)
    if not (content := items.values_list("content", flat=True).first()):
        raise InputError("This answer fits none of your items. Reload the page.")
    track, model = campaign.test_set.track, campaign.options["model"]
    memory = Memory.of_writer(writer)
    return Asker(f"writer {writer.pk}", memory, track, model, content["source"], content["terms"])


def tracks_to_try(viewer: Viewer) -> list[Track]:
    """Anybody can form a team, so it takes an approved one to use the operator's machine."""
    tracks = list(viewer.task.tracks.all())
    if viewer.is_organiser:
        return tracks
    team = viewer.require_team()
    if team.status != team.Status.APPROVED:
        raise Forbidden("Your team can try the baselines once the organisers have approved it.")
    return tracks if team.all_tracks else list(team.tracks.all())


def models_to_try(viewer: Viewer, track: Track) -> dict[str, ModelFacts]:
    return (models_for_organisers if viewer.is_organiser else models_for_teams)(track)


def systems_to_try(model: ModelFacts) -> list[str]:
    """Its best first. Only target terms are typed, so none that needs pairs."""
    others = model.systems if model.is_known else ()
    names = dict.fromkeys([model.best_system, *others])
    return [name for name in names if not SYSTEMS[name].needs_pairs]


def member_at(viewer: Viewer, track: Track, baseline: str, source: str, terms: str) -> Asker:
    """A team's member or an organiser, at a sentence of their own.

    `baseline` is a system and a model, with a space between, and `terms` has one on each line.
    """
    if track not in tracks_to_try(viewer):
        raise Forbidden("The organisers have not approved your team for this track.")
    system, _, model = baseline.partition(" ")
    facts = models_to_try(viewer, track).get(model)
    if baseline and not (facts and system in systems_to_try(facts)):
        raise InputError("This baseline is not on offer. Reload the page.")
    listed = list(filter(None, map(typed_term, terms.split("\n"))))
    if len(listed) > MOST_TERMS:
        raise InputError("A sentence has at most {limit} terms.", limit=MOST_TERMS)
    check_terms([listed])
    # An organiser knows the references, so has a memory apart even from a team that they are in.
    if viewer.is_organiser:
        party, memory = f"user {viewer.account.pk}", Memory.of_organiser(viewer.account, track)
    else:
        team = viewer.require_team()
        party, memory = f"team {team.pk}", Memory.of_team(team, track)
    is_best = facts is None or system == facts.best_system
    return Asker(party, memory, track, model, one_line(source), listed, "" if is_best else system)
