from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.web.forms import EncodingField


class TableForm(forms.Form):
    file = forms.FileField(
        label=_("Table"),
        help_text=_(
            "A CSV or TSV file with a header and a row for each system. A column “track” groups"
            " the rows, and every other column of numbers is a metric."
        ),
    )
    human_column = forms.CharField(
        label=_("Column of human scores"), initial="human", max_length=NAME_LENGTH
    )
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    note = forms.CharField(
        label=_("Credit and cautions"),
        help_text=_("Shown above the figures. You may use Markdown."),
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    encoding = EncodingField()
