"""Starting, repeating, cancelling and deleting baseline runs."""

from collections.abc import Sequence

from yakugo.messages import InputError, Message
from yakugo_baselines.catalog import is_server
from yakugo_baselines.prompts import DEFAULT_PROMPT, check_prompt
from yakugo_baselines.systems import DEFAULT_BEAM, System, find_system, require_system
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.baselines.jobs import run_baseline
from yakugo_platform.baselines.listing import models_for
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.jobs.models import Job
from yakugo_platform.tasks.changes import record, update
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import given_terms

_RETIRED = "retired"
"""In place of its inputs: no later revision runs it, until an organiser does."""


@organiser_action
def start_runs(
    viewer: Viewer,
    test_set: TestSet,
    systems: Sequence[str],
    model_names: Sequence[str],
    beam: int = DEFAULT_BEAM,
    prefix: str = "",
    prompt: str = "",
    may_leave_site: bool = False,
) -> None:
    """A system that has run with the same models and settings runs again, in place of itself."""
    chosen = list(map(find_system, systems))
    leaves_site = _check(test_set, chosen, model_names)
    if leaves_site and not may_leave_site:
        raise InputError("Confirm that the sources and terms may be sent to the model's server.")
    for system in chosen:
        is_prompted = system.reads == "prompt"
        template = check_prompt(prompt) if is_prompted and prompt.strip() else ""
        settings = {
            "system": system.name,
            "beam": DEFAULT_BEAM if leaves_site else beam,
            "prefix": "" if is_prompted else prefix.strip(),
            "prompt": "" if template == DEFAULT_PROMPT else template,
        }
        alike = test_set.baseline_runs.filter(**settings).order_by("-pk")
        same = [run for run in alike if sorted(run.model_names) == sorted(model_names)]
        for repeated in same[1:]:
            delete_run(viewer, repeated)
        new = BaselineRun(test_set=test_set, model_names=list(model_names), **settings)
        run = same[0] if same else new
        update(run, may_leave_site=leaves_site, requested_by=viewer.account)
        run_again(viewer, run)


@organiser_action
def run_again(viewer: Viewer, run: BaselineRun) -> None:
    """Its entry stays until the new one is ready."""
    if not run_baseline.jobs(run.pk).filter(status__in=Job.ACTIVE).exists():
        _queue(run)
        message = Message(
            "Started the baseline {name} in {track}.", name=run.name, track=str(run.test_set)
        )
        record(viewer.task, viewer.account, message)


def cancel_run(viewer: Viewer, run: BaselineRun) -> bool:
    """Whether it had not ended yet."""
    with viewer.organising(even_if_frozen=True):
        if is_active := run_baseline.jobs(run.pk).filter(status__in=Job.ACTIVE).exists():
            run_baseline.cancel(run.pk)
            message = Message("Cancelled the baseline {name}.", name=run.name)
            record(viewer.task, viewer.account, message)
        return is_active


@organiser_action
def delete_run(viewer: Viewer, run: BaselineRun) -> None:
    for stored in BaselineRun.objects.filter(pk=run.pk):
        _drop_output(stored)
        stored.delete()
        record(viewer.task, viewer.account, Message("Deleted the baseline {name}.", name=run.name))


def follow_revision(test_set: TestSet) -> None:
    """Each baseline whose inputs have changed leaves the leaderboard at once, and runs again."""
    runs = list(BaselineRun.objects.filter(test_set=test_set).select_related("test_set__track"))
    jobs = run_baseline.latest_of([run.pk for run in runs])
    for run in runs:
        entry, job = run.submission, jobs.get(run.pk)
        if run.inputs in (_RETIRED, run.present_inputs()):
            continue
        was_retired = entry and (entry.withdrawn_at or entry.disqualification)
        was_cancelled = not entry and job and job.status == Job.Status.CANCELLED
        _drop_output(run)
        if (was_retired or was_cancelled) and not (job and job.is_active):
            update(run, inputs=_RETIRED)
        else:
            _queue(run)


def _check(test_set: TestSet, systems: Sequence[System], model_names: Sequence[str]) -> bool:
    """Refuse what cannot run. Tells whether the text would go to a server."""
    track, models = test_set.track, models_for(test_set.track)
    for name in model_names:
        if name not in models:
            raise InputError("{model} does not translate {pair}.", model=name, pair=track.pair)
    for system in systems:
        if system.needs_pairs and given_terms(test_set).pairs is None:
            raise InputError(
                "{system} needs term pairs, and {track} has target terms only.",
                system=system.name,
                track=track.slug,
            )
        # One member's post-editor serves an ensemble.
        for name in model_names[: 1 if system.repair == "edit" else None]:
            require_system(system, name, models[name].systems)
    leaves_site = any(is_server(models[name].source) for name in model_names)
    if leaves_site and len(model_names) > 1:
        raise InputError("A server takes no prefix, and joins no ensemble.")
    return leaves_site


def _queue(run: BaselineRun) -> None:
    # An entry that is still there answers for the inputs until its successor does.
    BaselineRun.objects.filter(pk=run.pk, submission=None).update(inputs=run.present_inputs())
    run_baseline.jobs(run.pk).filter(status=Job.Status.FAILED).delete()
    run_baseline.enqueue(run.pk)


def _drop_output(run: BaselineRun) -> None:
    run_baseline.cancel(run.pk)
    run_baseline.jobs(run.pk).filter(status=Job.Status.FAILED).delete()
    if entry := run.submission:
        update(run, submission=None)
        entry.delete()
