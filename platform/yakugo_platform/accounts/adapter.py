from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.users import set_password


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        # Accounts are found by either, so a username must not pass for another person's address.
        if "@" in username:
            raise ValidationError(gettext("A username cannot contain “@”."))
        return super().clean_username(username, shallow)

    def set_password(self, user: User, password: str) -> None:
        set_password(user, password)
