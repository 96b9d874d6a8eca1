from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.revising.offered import models_for_organisers
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of
from yakugo_platform.web.forms import text_area


class WritingForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, initial=_("References"))
    lines = text_area(_("Lines"), 2, _("Such as 3, 8, 20-25. Leave it empty for all of them."))
    reference = forms.TypedChoiceField(
        label=_("What to write"), coerce=int, empty_value=None, required=False, initial=0
    )
    shows_reference = forms.BooleanField(
        label=_("Show writers the present reference, so that they can mend it"),
        required=False,
        initial=True,
    )
    model = forms.ChoiceField(
        label=_("Model"),
        required=False,
        help_text=_("It gives the first translation, and follows the writer's changes."),
    )

    def __init__(self, test_set: TestSet, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        fields: Any = self.fields
        fields["reference"].choices = [
            (index, gettext("New lines for reference {number}").format(number=index + 1))
            for index in range(len(texts_of(test_set).references))
        ] + [("", gettext("A further reference"))]
        models = list(models_for_organisers(test_set.track))
        fields["model"].choices = [*zip(models, models, strict=True), ("", gettext("No model"))]
        fields["model"].initial = models[0] if models else ""
