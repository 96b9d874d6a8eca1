from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo_platform.refusals import NAME_LENGTH


class TeamForm(forms.Form):
    name = forms.CharField(
        label=_("Team name"), help_text=_("Leaderboards show it."), max_length=NAME_LENGTH
    )
    affiliation = forms.CharField(label=_("Affiliation"), max_length=NAME_LENGTH, required=False)
