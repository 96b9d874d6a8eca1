from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest
from django.utils.translation import gettext

from yakugo.messages import InputError
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.users import set_password


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        # Accounts are found by either, so a username must not pass for another person's address.
        if "@" in username:
            raise ValidationError(gettext("A username cannot contain “@”."))
        return super().clean_username(username, shallow)

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        """The name was free when the form was checked, but a second click may have taken it."""
        user = super().save_user(request, user, form, commit=False)
        try:
            if commit:
                with transaction.atomic():
                    user.save()
        except IntegrityError:
            raise InputError(
                "The account {name} was made a moment ago. If you sent this form twice, it is"
                " yours: sign in.",
                name=user.username,
            ) from None
        return user

    def set_password(self, user: User, password: str) -> None:
        set_password(user, password)
