from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.web.forms import EncodingField


class DescriptionForm(forms.Form):
    name = forms.CharField(label=_("System name"), max_length=NAME_LENGTH)
    method = forms.CharField(label=_("Method"), required=False, widget=forms.Textarea({"rows": 3}))
    outside_resources = forms.CharField(
        label=_("Outside resources"),
        help_text=_("Data or models beyond the task's own. Leave it empty if you used none."),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


class UploadForm(DescriptionForm):
    file = forms.FileField(
        label=_("Output file"),
        help_text=_("Detokenised text with one sentence a line, WMT XML, or JSON Lines."),
    )
    name = forms.CharField(
        label=_("System name"),
        help_text=_("By default, the file's name."),
        max_length=NAME_LENGTH,
        required=False,
    )
    encoding = EncodingField()
