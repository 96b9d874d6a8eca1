"""Whose corrections are offered to whom.

Those of reference writers and organisers tell of the references, and a team's are its own work.
So there is no way to read them but through the `Memory` of one of these.
"""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

from django.db.models import QuerySet

from yakugo_baselines.revising import Correction
from yakugo_platform.accounts.models import User
from yakugo_platform.annotation.models import Annotator
from yakugo_platform.revising.models import Remembered
from yakugo_platform.tasks.models import Track
from yakugo_platform.teams.models import Team

MOST_CORRECTIONS = 1000
"""For each owner in a track. The oldest go first."""


@dataclass(frozen=True)
class Memory:
    owner: dict[str, Any]
    shared: QuerySet[Remembered]
    """The owner's corrections, with those that others share with them."""

    @classmethod
    def of_team(cls, team: Team, track: Track) -> Self:
        return cls(
            {"team": team, "track": track}, Remembered.objects.filter(team=team, track=track)
        )

    @classmethod
    def of_organiser(cls, organiser: User, track: Track) -> Self:
        owner = {"organiser": organiser, "track": track}
        return cls(owner, Remembered.objects.filter(**owner))

    @classmethod
    def of_writer(cls, writer: Annotator) -> Self:
        """A campaign's writers share theirs, so that they render a phrase alike."""
        colleagues = Annotator.objects.filter(campaign=writer.campaign).exclude(ruling=False)
        owner = {"writer": writer, "track": writer.campaign.test_set.track}
        return cls(owner, Remembered.objects.filter(writer__in=colleagues))

    @cached_property
    def corrections(self) -> list[Correction]:
        """The oldest first."""
        rows = self.shared.order_by("-pk").values_list("source", "target", "replaced")
        return [Correction(*row) for row in rows[:MOST_CORRECTIONS]][::-1]

    def keep(self, correction: Correction) -> int:
        """Returns the number by which `undo` knows it."""
        kept = Remembered.objects.create(**self.owner, **asdict(correction))
        own = Remembered.objects.filter(**self.owner)
        for newest_to_go in own.order_by("-pk")[MOST_CORRECTIONS : MOST_CORRECTIONS + 1]:
            own.filter(pk__lte=newest_to_go.pk).delete()
        return kept.pk

    def undo(self, number: int) -> None:
        Remembered.objects.filter(pk=number, **self.owner).delete()

    def forget(self, correction: Correction) -> None:
        self.shared.filter(source=correction.source, target=correction.target).delete()
