"""Links that set a new password, handed over in person when the site cannot send mail.

Whoever makes such a link can use it too. So an organiser gets one only for an account that
holds nothing beyond teams in that organiser's own tasks. The rule is tested again on use.
"""

from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as one_time_keys
from django.core import signing
from django.db import transaction
from django.urls import reverse

from yakugo.messages import InputError, Message
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.users import set_password
from yakugo_platform.refusals import Forbidden
from yakugo_platform.tasks.changes import record

_SALT = "password link"


class ResetLink(NamedTuple):
    account: User
    issuer: User


def require_may_reset(issuer: User, account: User) -> None:
    if issuer.is_superuser:
        return
    if settings.SENDS_MAIL:
        raise Forbidden("This site sends mail, so people reset their own passwords.")
    tasks = set(account.memberships.values_list("task", flat=True))
    own_tasks = set(issuer.organised_tasks.values_list("pk", flat=True))
    has_rights = account.is_superuser or account.may_create_tasks
    if has_rights or account.organised_tasks.exists() or not tasks or not tasks <= own_tasks:
        raise Forbidden(
            "{user} is more than a participant in your tasks, so only the site's operator can"
            " make this link.",
            user=account.username,
        )


@transaction.atomic
def issue_reset_link(issuer: User, account: User) -> str:
    """The path of a link that works once, until the account's next sign-in, for three days."""
    require_may_reset(issuer, account)
    _log(account, issuer, Message("Made a password link for {user}.", user=account.username))
    key = signing.dumps([account.pk, issuer.pk, one_time_keys.make_token(account)], salt=_SALT)
    return reverse("accounts:reset", args=[key])


def open_reset_link(key: str) -> ResetLink:
    try:
        account_id, issuer_id, one_time_key = signing.loads(key, salt=_SALT)
        active = User.objects.filter(is_active=True)
        link = ResetLink(active.get(pk=account_id), active.get(pk=issuer_id))
        require_may_reset(link.issuer, link.account)
        if one_time_keys.check_token(link.account, one_time_key):
            return link
    except (signing.BadSignature, User.DoesNotExist, Forbidden):
        pass
    raise InputError("This link is used, expired or incomplete. Ask for a new one.")


@transaction.atomic
def use_reset_link(link: ResetLink, password: str) -> None:
    set_password(link.account, password)
    message = Message("Set a new password with a link from {user}.", user=link.issuer.username)
    _log(link.account, link.account, message)


def _log(account: User, actor: User, message: Message) -> None:
    for membership in account.memberships.select_related("task"):
        record(membership.task, actor, message)
