from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo_platform.accounts.models import User
from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.web.editing import EditForm
from yakugo_platform.web.forms import EncodingField, FilesField


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Token name"),
        help_text=_("Where you will use it, such as “lab server”."),
        max_length=NAME_LENGTH,
    )


class AccountForm(forms.Form):
    account = forms.CharField(label=_("Username or email address"), max_length=254)


class EmailForm(EditForm):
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

    def save(self) -> None:
        email = self.account.email = self.cleaned_data["email"]
        self.account.save(update_fields=["email"])
        EmailAddress.objects.filter(user=self.account).exclude(email=email).delete()


class TeamForm(EditForm):
    name = forms.CharField(
        label=_("Team name"), help_text=_("Leaderboards show it."), max_length=NAME_LENGTH
    )
    affiliation = forms.CharField(label=_("Affiliation"), max_length=NAME_LENGTH, required=False)


class _Description(forms.Form):
    name = forms.CharField(label=_("System name"), max_length=NAME_LENGTH)
    method = forms.CharField(label=_("Method"), required=False, widget=forms.Textarea({"rows": 3}))
    outside_resources = forms.CharField(
        label=_("Outside resources"),
        help_text=_("Data or models beyond the task's own. Leave it empty if you used none."),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


class DescriptionForm(_Description, EditForm):
    pass


class NewEntryForm(_Description):
    name = forms.CharField(
        label=_("System name"),
        help_text=_("By default, the file's name."),
        max_length=NAME_LENGTH,
        required=False,
    )


class UploadForm(NewEntryForm):
    file = forms.FileField(
        label=_("Output file"),
        help_text=_("Detokenised text with one sentence a line, WMT XML, or JSON Lines."),
    )
    encoding = EncodingField()


class BatchForm(NewEntryForm):
    files = FilesField(  # type: ignore[assignment]
        label=_("Output files"),
        help_text=_("One for each track. After you mend a file, choose them again."),
        allow_empty_file=True,
    )
    encoding = EncodingField()
