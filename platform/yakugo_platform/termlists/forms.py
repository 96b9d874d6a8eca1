from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo_platform.tasks.models import Track
from yakugo_platform.termlists.models import DEFAULT_CHECKERS, DEFAULT_THRESHOLD, Draft
from yakugo_platform.web.editing import EditForm
from yakugo_platform.web.forms import EncodingField


class StartForm(forms.Form):
    method = forms.ChoiceField(
        label=_("Method"),
        choices=Draft.Method.choices,
        initial=Draft.Method.PROPOSE,
        widget=forms.RadioSelect,
    )
    glossary = forms.FileField(
        label=_("Glossary"),
        help_text=_("Optional. CSV or TSV, with or without a header, or TBX."),
        required=False,
    )
    training = forms.FileField(
        label=_("More parallel text"),
        help_text=_(
            "Optional, and the best help in finding terms. TSV or ASPEC's format, or the sources"
            " alone. It may be compressed with gzip, bzip2 or xz."
        ),
        required=False,
    )
    translations = forms.FileField(
        label=_("Its translations, if they are a separate file"), required=False
    )
    encoding = EncodingField()


def _threshold() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Threshold"), min_value=0, max_value=100, initial=DEFAULT_THRESHOLD
    )


class ThresholdForm(EditForm):
    threshold = _threshold()


class CheckingForm(forms.Form):
    checkers = forms.IntegerField(
        label=_("Checkers for each pair"), min_value=1, max_value=10, initial=DEFAULT_CHECKERS
    )
    threshold = _threshold()


class TermForm(forms.Form):
    source = forms.CharField(label=_("Term in the source"))
    target = forms.CharField(
        label=_("Term in the reference"),
        help_text=_("Add any other renderings that will do, with ||| before each."),
    )

    def __init__(self, track: Track, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["source"].widget.attrs["lang"] = track.source_language
        self.fields["target"].widget.attrs["lang"] = track.target_language
