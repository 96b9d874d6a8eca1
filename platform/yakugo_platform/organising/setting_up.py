"""Creating and editing a task, its organisers and its tracks."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction
from django.db.models import Model, ProtectedError

from yakugo.languages import language_code
from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer, acting_on, organiser_action
from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.jobs import score_again
from yakugo_platform.tasks.changes import record
from yakugo_platform.tasks.models import Task, Track
from yakugo_platform.teams.models import Membership


def require_authorised(account: User) -> None:
    if not (account.may_create_tasks or account.is_superuser):
        raise Forbidden("Your account may not create tasks. Ask the site's operator to allow it.")


def create_task(creator: User, slug: str, **about: str) -> Task:
    require_authorised(creator)
    try:
        with transaction.atomic():
            task = Task.objects.create(slug=slug, **about)
            task.organisers.add(creator)
            task.phases.create()
            record(task, creator, Message("Created the task."))
    except IntegrityError as error:
        raise InputError("Another task has the short name {slug}.", slug=slug) from error
    return task


@transaction.atomic
def edit_task(viewer: Viewer, **about: str) -> None:
    task = viewer.task
    # Browsers change line ends, which makes no new licence.
    if about["licence"].split() != task.licence.split():
        # The operator vouches for accounts without a password: nobody can sign in to them.
        members = Membership.objects.filter(task=task)
        people = members.exclude(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
        people.update(licence_accepted_at=None)
        record(task, viewer.account, Message("Changed the data licence."))
    Task.objects.filter(pk=task.pk).update(**about)
    record(task, viewer.account, Message("Edited the task."))


@organiser_action
def delete_task(viewer: Viewer) -> None:
    if viewer.task.teams.exists():
        raise InputError("A task that has teams cannot be deleted.")
    delete_unused(viewer.task)


@transaction.atomic
def add_organiser(viewer: Viewer, username: str) -> None:
    # Never by email address: nothing proves that an account owns the one that it gave.
    account = User.objects.filter(username__iexact=username).first()
    if account is None:
        raise InputError("No account has the username {name}.", name=username)
    viewer.task.organisers.add(account)
    record(viewer.task, viewer.account, Message("Made {user} an organiser.", user=account.username))


@transaction.atomic
def remove_organiser(viewer: Viewer, account: User) -> None:
    task = Task.objects.select_for_update(no_key=True).get(pk=viewer.task.pk)
    if not task.organisers.exclude(pk=account.pk).exists():
        raise InputError("A task needs an organiser. Add another one first.")
    task.organisers.remove(account)
    record(task, viewer.account, Message("Removed the organiser {user}.", user=account.username))


@organiser_action
def add_track(
    viewer: Viewer, source_language: str, target_language: str, slug: str = "", **scoring: object
) -> Track:
    source, target = language_code(source_language), language_code(target_language)
    slug = slug or f"{source}-{target}"
    try:
        with transaction.atomic():
            record(viewer.task, viewer.account, Message("Added the track {track}.", track=slug))
            return viewer.task.tracks.create(
                slug=slug, source_language=source, target_language=target, **scoring
            )
    except IntegrityError as error:
        raise InputError(
            "This task already has a track named {track}. Give this one another short name.",
            track=slug,
        ) from error


@organiser_action
def delete_track(viewer: Viewer, track: Track) -> None:
    delete_unused(track)
    record(viewer.task, viewer.account, Message("Deleted the track {track}.", track=track.slug))


def delete_unused(row: Model) -> None:
    try:
        row.delete()
    except ProtectedError as error:
        raise InputError(
            "{name} cannot be deleted: entries or other work depend on it.", name=str(row)
        ) from error


SCORING_FIELDS = ("tokenize", "case_sensitive", "whole_words", "reports_ter")


def set_scoring(track: Track, actor: User | None, **settings: str | bool) -> None:
    """Change any of a track's `SCORING_FIELDS`."""
    with acting_on(track.task, actor):
        if not Track.objects.filter(pk=track.pk).exclude(**settings).exists():
            return
        Track.objects.filter(pk=track.pk).update(**settings)
        track.refresh_from_db(fields=SCORING_FIELDS)
        for test_set in track.test_sets.all():
            score_again(test_set)
        record(track.task, actor, Message("Changed how {track} is scored.", track=track.slug))
