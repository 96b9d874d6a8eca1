from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo.ratings.methods import Method
from yakugo_platform.human.models import REFERENCE, Evaluation
from yakugo_platform.human.rankings.matching import likely_entries
from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.web.forms import EncodingField, FilesField, LongSelect

METHODS = {
    Method.appraise.value: _("Appraise: standardise over outputs, test on shared sentences"),
    Method.wmt21.value: _("WMT21: standardise over controls too, test on all sentences"),
}


class FilesForm(forms.Form):
    ratings = FilesField(
        label=_("Ratings files"),
        help_text=_(
            "One or more CSV files: Appraise's exports, WAT's, or Yakugo's own, with the header"
            " annotator,system,segment,kind,score."
        ),
    )


class RankingForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        help_text=_("Everyone sees it once the ranking is published."),
        max_length=NAME_LENGTH,
    )
    method = forms.ChoiceField(label=_("Method"), choices=METHODS, initial=Method.appraise.value)
    excludes_unreliable = forms.BooleanField(
        label=_("Leave out annotators who fail the control items"), required=False
    )


class ImportForm(FilesForm, RankingForm):
    test_set = forms.ModelChoiceField(TestSet.objects.none(), label=_("Track"), empty_label=None)
    encoding = EncodingField()

    field_order = ["test_set", "ratings", "name"]

    def __init__(self, task: Task, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, initial={"name": _("Imported ratings")})
        test_sets = TestSet.objects.filter(track__task=task).select_related("track__task", "phase")
        self.fields["test_set"].queryset = test_sets  # type: ignore[attr-defined]


class SettingsForm(RankingForm):
    """A campaign itself knows its systems, its lines and who is left out."""

    first_line = forms.TypedChoiceField(
        label=_("Segments"),
        help_text=_("Error review needs this to show a rating's sentence."),
        choices={
            1: _("Lines of the test set, from 1"),
            0: _("Lines of the test set, from 0"),
            "": _("Something else"),
        },
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, evaluation: Evaluation, data: Any = None) -> None:
        super().__init__(
            data, initial={name: getattr(evaluation, name) for name in self.base_fields}
        )
        self.systems = {f"system-{i}": name for i, name in enumerate(sorted(evaluation.matches))}
        if evaluation.campaign_id:
            del self.fields["excludes_unreliable"], self.fields["first_line"]
        choices = {"": _("No entry"), REFERENCE: _("The reference")} | {
            str(entry.pk): f"{entry} (#{entry.pk})"
            for entry in likely_entries(evaluation.test_set, evaluation.matches)
        }
        for key, name in self.systems.items():
            self.initial[key] = evaluation.matches[name]
            self.fields[key] = forms.ChoiceField(
                label=name, choices=choices, required=False, widget=LongSelect
            )

    def system_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.systems]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.systems]

    def settings(self) -> dict[str, Any]:
        settings = self.cleaned_data.copy()
        chosen = {name: settings.pop(key) for key, name in self.systems.items()}
        matches = {name: int(c) if c.isdigit() else c or None for name, c in chosen.items()}
        return settings | {"matches": matches}
