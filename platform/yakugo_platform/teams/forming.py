"""Making teams, and adding people to them."""

import secrets

from django.db import IntegrityError, transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.utils import timezone

from yakugo.messages import InputError, Message
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.tokens import issue_token
from yakugo_platform.refusals import clean_name
from yakugo_platform.tasks.changes import changing, record
from yakugo_platform.tasks.models import Task
from yakugo_platform.teams.models import Membership, Team


def require_free_name(others: QuerySet[Team], name: str) -> None:
    if others.filter(Exact(Lower("name"), Lower(Value(name)))).exists():
        raise InputError("This task already has a team named {team}.", team=name)


def create_team(task: Task, name: str, actor: User | None, **fields: str) -> Team:
    name = clean_name(name)
    with changing(task, even_if_frozen=True):
        require_free_name(task.teams.all(), name)
        record(task, actor, Message("Formed the team {team}.", team=name))
        return Team.objects.create(task=task, name=name, **fields)


def add_member(team: Team, user: User) -> Membership:
    try:
        with transaction.atomic():
            record(team.task, user, Message("Joined the team {team}.", team=team.name))
            return Membership.objects.create(task=team.task, team=team, user=user)
    except IntegrityError as error:
        raise InputError("{user} is already in a team of this task.", user=user.username) from error


@transaction.atomic
def issue_team_token(team: Team) -> str:
    """A token for a team that the operator vouches for, held by an account with no password."""
    holder = User.objects.create_user(f"team-{team.pk}-{secrets.token_hex(3)}")
    Membership.objects.create(
        task=team.task, team=team, user=holder, licence_accepted_at=timezone.now()
    )
    return issue_token(holder, team.name)
