"""Starting and cancelling baseline runs."""

from collections.abc import Sequence

from yakugo.messages import InputError, Message
from yakugo_baselines.systems import DEFAULT_BEAM, find_system
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.baselines.jobs import run_baseline
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of


@organiser_action
def start_runs(
    viewer: Viewer,
    test_set: TestSet,
    systems: Sequence[str],
    model_names: Sequence[str],
    beam: int = DEFAULT_BEAM,
    prefix: str = "",
) -> None:
    for system in map(find_system, systems):
        if system.needs_pairs and texts_of(test_set).term_pairs is None:
            raise InputError(
                "{system} needs term pairs, and {track} has target terms only.",
                system=system.name,
                track=test_set.track.slug,
            )
        run = test_set.baseline_runs.create(
            system=system.name,
            model_names=model_names,
            beam=beam,
            prefix=prefix,
            requested_by=viewer.account,
        )
        run_baseline.enqueue(run.pk)
        message = Message(
            "Started the baseline {name} in {track}.", name=run.name, track=str(test_set)
        )
        record(viewer.task, viewer.account, message)


def cancel_run(viewer: Viewer, run: BaselineRun) -> None:
    with viewer.organising(even_if_frozen=True):
        if run.submission_id is None:
            run_baseline.cancel(run.pk)
            message = Message("Cancelled the baseline {name}.", name=run.name)
            record(viewer.task, viewer.account, message)
