"""Accounts, as the operator manages them."""

import secrets

from django.core.exceptions import ValidationError

from yakugo.messages import InputError
from yakugo_platform.accounts.models import User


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


def renew_password(account: User) -> str:
    password = secrets.token_hex(8)
    account.set_password(password)
    account.save(update_fields=["password"])
    return password
