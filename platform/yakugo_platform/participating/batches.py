"""A team's files for several tracks: all are uploaded, or none."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.http import Http404
from django.utils.translation import gettext

from yakugo.formats.files import File
from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.lookups import list_test_sets, upload_targets
from yakugo_platform.participating.matching import Match, Matcher
from yakugo_platform.participating.uploading import enter_in_turn, read_in_time
from yakugo_platform.refusals import Forbidden, check_description
from yakugo_platform.submissions.allowance import Allowance, refusal_of
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Phase, TestSet

MOST_FILES = 100


@dataclass
class Batch:
    viewer: Viewer
    allowances: list[Allowance]
    """One for each track."""
    arrived: datetime

    @classmethod
    def of(cls, viewer: Viewer, phase: str, arrived: datetime) -> "Batch":
        """Each track takes its file in the phase that a single upload would go to."""
        viewer.require_team()
        allowances = upload_targets(viewer, list_test_sets(viewer.task), phase, arrived)
        if not allowances:
            raise Http404
        batch = cls(viewer, allowances, arrived)
        if not batch.admitted:
            allowances[0].require_admitted()
        return batch

    @cached_property
    def admitted(self) -> list[TestSet]:
        return [each.test_set for each in self.allowances if not refusal_of(each.require_admitted)]

    @cached_property
    def phase(self) -> Phase | None:
        """That of all the tracks, if they share one."""
        phases = {each.phase for each in self.allowances}
        return phases.pop() if len(phases) == 1 else None

    def match(self, files: Sequence[File], slugs: Sequence[str], encoding: str) -> list[Match]:
        """Each file's track, and what an upload there would say of it. Nothing is stored."""
        if len(files) > MOST_FILES:
            raise InputError("Send at most {limit} files at once.", limit=MOST_FILES)
        if len(slugs) != len(files):
            raise InputError("Give one track for each file, in the same order.")
        allowances = {each.test_set: each for each in self.allowances}
        matches = Matcher(list(allowances), self.admitted, encoding).match(files, slugs)
        counts = Counter(each.test_set for each in matches)
        for each in matches:
            if test_set := each.test_set:
                with _noting_refusal(each):
                    each.output = read_in_time(allowances[test_set], each.file, encoding)
                    allowances[test_set].require()
                    if counts[test_set] > 1:
                        raise InputError(
                            "Another file goes to {track} too. Upload them one after the other.",
                            track=test_set.track.slug,
                        )
        return matches

    def upload(
        self, matches: Sequence[Match], confirmed: Container[str], **about: str
    ) -> list[Submission]:
        """`confirmed` names the files to take though they seem wrong. Each gets its `refusal`."""
        check_description(*about.values())
        for each in matches:
            if each.refusal:
                continue
            if each.question:
                each.refusal = InputError(each.question.template, **each.question.values)
            elif each.evidence != "choice":
                each.refusal = InputError("Check its track, and upload again.")
            elif each.seems_wrong and each.file.name not in confirmed:
                each.refusal = InputError("This seems to be the wrong file.")
        _require_sound(matches)
        entries = []
        with self.viewer.taking_part():
            for each in matches:
                assert each.test_set and each.output
                with _noting_refusal(each):
                    entry = enter_in_turn(
                        self.viewer, each.test_set, each.file, each.output, self.arrived, **about
                    )
                    entries.append(entry)
            _require_sound(matches)
        return entries


@contextmanager
def _noting_refusal(match: Match) -> Iterator[None]:
    try:
        yield
    except InputError as refusal:
        refusal.file = None  # It is always shown beside its file.
        match.refusal = refusal


def _require_sound(matches: Sequence[Match]) -> None:
    if refused := [(each.file.name, each.refusal) for each in matches if each.refusal]:
        reasons = "".join(f"\n{name}: {refusal.render(gettext)}" for name, refusal in refused)
        if all(isinstance(refusal, Forbidden) for _, refusal in refused):
            raise Forbidden(
                "No file was uploaded, and no quota was used.{reasons}", reasons=reasons
            )
        raise InputError("No file was uploaded, and no quota was used.{reasons}", reasons=reasons)
