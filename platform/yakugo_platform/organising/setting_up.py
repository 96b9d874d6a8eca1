"""Creating and editing a task, its organisers and its tracks."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import ProtectedError

from yakugo.formats.contents import PROPER
from yakugo.languages import language_code
from yakugo.messages import InputError, Message, naming
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.accounts.models import User
from yakugo_platform.locks import named_lock
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.baselines import discard_baselines
from yakugo_platform.tasks.changes import record, update
from yakugo_platform.tasks.models import Phase, Task, TestSet, Track
from yakugo_platform.teams.models import Membership


def require_authorised(account: User) -> None:
    if not (account.may_create_tasks or account.is_superuser):
        raise Forbidden("Your account may not create tasks. Ask the site's operator to allow it.")


def create_task(creator: User, slug: str, **about: str) -> Task:
    require_authorised(creator)
    with named_lock(f"task {slug.lower()}"), transaction.atomic():
        task = new_task(slug, **about)
        task.organisers.add(creator)
        task.phases.create()
        record(task, creator, Message("Created the task."))
    return task


def new_task(slug: str, **about: str) -> Task:
    # Names that differ only in case would be taken for each other.
    if taken := Task.objects.filter(slug__iexact=slug).first():
        raise InputError("Another task has the short name {slug}.", slug=taken.slug)
    return Task.objects.create(slug=slug, **about)


def edit_task(viewer: Viewer, **about: str) -> None:
    with viewer.organising(even_if_frozen=True):
        describe_task(viewer.task, viewer.account, **about)


def describe_task(task: Task, actor: User | None, **about: str) -> None:
    # Browsers change line ends, which makes no new text.
    about = {
        name: text
        for name, text in about.items()
        if text.strip().splitlines() != getattr(task, name).strip().splitlines()
    }
    if about.get("licence", task.licence).split() != task.licence.split():
        # The operator vouches for accounts without a password: nobody can sign in to them.
        members = Membership.objects.filter(task=task)
        people = members.exclude(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
        people.update(licence_accepted_at=None)
        record(task, actor, Message("Changed the data licence."))
    if changes := update(task, **about):
        record(task, actor, Message("Edited the task."), changes)


def may_delete(task: Task) -> bool:
    return not (task.frozen_at or task.teams.exists())


@organiser_action
def delete_task(viewer: Viewer) -> None:
    if not may_delete(viewer.task):
        raise InputError("A task that has teams cannot be deleted.")
    delete_unused(viewer.task)


def add_organiser(viewer: Viewer, username: str) -> User:
    with viewer.organising(even_if_frozen=True):
        # Never by email address: nothing proves that an account owns the one that it gave.
        account = User.objects.filter(username__iexact=username).first()
        if account is None:
            raise InputError("No account has the username {name}.", name=username)
        if not viewer.task.organisers.contains(account):
            viewer.task.organisers.add(account)
            message = Message("Made {user} an organiser.", user=account.username)
            record(viewer.task, viewer.account, message)
    return account


def remove_organiser(viewer: Viewer, account: User) -> None:
    task = viewer.task
    with viewer.organising(even_if_frozen=True):
        if not task.organisers.exclude(pk=account.pk).exists():
            raise InputError("A task needs an organiser. Add another one first.")
        task.organisers.remove(account)
        message = Message("Removed the organiser {user}.", user=account.username)
        record(task, viewer.account, message)


@organiser_action
def add_track(
    viewer: Viewer, source_language: str, target_language: str, slug: str = "", **scoring: object
) -> Track:
    languages = language_code(source_language), language_code(target_language)
    return new_track(viewer.task, viewer.account, languages, slug, **scoring)


def new_track(
    task: Task, actor: User | None, languages: tuple[str, str], slug: str, **scoring: object
) -> Track:
    source, target = languages
    if source == target:
        raise InputError("A track needs two languages, but both are {code}.", code=source)
    condition = scoring.get("condition", PROPER)
    slug = slug or f"{source}-{target}" + ("" if condition == PROPER else f"-{condition}")
    if task.tracks.filter(slug__iexact=slug).exists():
        raise InputError(
            "This task already has a track named {track}. Give this one another short name.",
            track=slug,
        )
    track = Track(task=task, slug=slug, source_language=source, target_language=target, **scoring)
    check_track(track)
    track.save()
    record(task, actor, Message("Added the track {track}.", track=slug))
    return track


def check_track(track: Track) -> None:
    """A rule refuses to be made of settings that cannot hold."""
    with naming(track.slug):
        _ = track.rule


@organiser_action
def delete_track(viewer: Viewer, track: Track) -> None:
    delete_unused(track)
    record(viewer.task, viewer.account, Message("Deleted the track {track}.", track=track.slug))


def delete_unused(row: Task | Track | Phase | TestSet) -> None:
    discard_baselines(row)
    try:
        row.delete()
    except ProtectedError as error:
        raise InputError(
            "{name} cannot be deleted: entries or other work depend on it.", name=str(row)
        ) from error
