"""Finding and making accounts, and setting their passwords."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

from yakugo.messages import InputError
from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import Forbidden


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Forbidden("Sign in first.")
    return request.user


def _named(name: str) -> User | None:
    by_email = User.objects.exclude(email="").filter(email__iexact=name)
    return User.objects.filter(username__iexact=name).first() or by_email.first()


def find_account(name: str) -> User:
    """By username or email address."""
    if account := _named(name.strip()):
        return account
    raise InputError("There is no account named {name}.", name=name)


def create_account(username: str, email: str = "", **rights: bool) -> User:
    for name in (username, email):
        if _named(name):
            raise InputError("There is already an account named {name}.", name=name)
    account = User(username=username, email=email.lower(), **rights)
    account.set_unusable_password()
    try:
        account.full_clean()
    except ValidationError as error:
        raise InputError("Cannot add the account. {cause}", cause=error.messages[0]) from error
    account.save()
    return account


@transaction.atomic
def set_password(account: User, password: str) -> None:
    """Whoever knew the old password may have made tokens with it, so they all go."""
    account.set_password(password)
    account.save(update_fields=["password"])
    account.tokens.all().delete()


def renew_password(account: User) -> str:
    password = secrets.token_hex(8)
    set_password(account, password)
    return password
