from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import NAME_LENGTH


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Token name"),
        help_text=_("Where you will use it, such as “lab server”."),
        max_length=NAME_LENGTH,
    )


class AccountForm(forms.Form):
    account = forms.CharField(label=_("Username or email address"), max_length=254)


class EmailForm(forms.Form):
    """For a site that sends no mail, and so cannot verify an address."""

    email = forms.EmailField(label=_("Email address"), max_length=254)

    def __init__(self, account: User, data: Any) -> None:
        super().__init__(data, initial={"email": account.email})
        self.account = account

    def clean_email(self) -> str:
        email = self.cleaned_data["email"].lower()
        if User.objects.filter(email__iexact=email).exclude(pk=self.account.pk).exists():
            raise forms.ValidationError(_("Another account has this address."))
        return email

    @transaction.atomic
    def save(self) -> None:
        email = self.account.email = self.cleaned_data["email"]
        self.account.save(update_fields=["email"])
        EmailAddress.objects.filter(user=self.account).exclude(email=email).delete()
