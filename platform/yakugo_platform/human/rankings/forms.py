from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from yakugo.ratings.methods import Method
from yakugo_platform.human.models import REFERENCE, Evaluation
from yakugo_platform.human.rankings.matching import likely_entries
from yakugo_platform.human.rankings.stored import digest
from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.web.editing import EditForm
from yakugo_platform.web.forms import EncodingField, FilesField

NOT_LINES = "none"
METHODS = {
    Method.appraise.value: _("Appraise: standardise over outputs, test on shared sentences"),
    Method.wmt21.value: _("WMT21: standardise over controls too, test on all sentences"),
    Method.wmt24.value: _("WMT24: average raw scores by domain, test in each domain"),
    Method.mean.value: _("Mean: average raw scores by sentence, test on shared sentences"),
}


class FilesForm(forms.Form):
    ratings = FilesField(
        label=_("Ratings files"),
        help_text=_(
            "One or more files: Appraise's, Pearmut's, Google's MQM, WAT's, WMT's, or Yakugo's own,"
            " with the header annotator,system,segment,kind,score. Rows that several files have"
            " count once. For post-edits in MLQE-PE's layout, choose their archive, or all their"
            " files together."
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
    first_line = forms.ChoiceField(
        label=_("Segments"),
        help_text=_(
            "Error review needs to know each rating's line. Where the files settle that, by their"
            " documents, texts or numbers, they decide."
        ),
        choices={
            "": _("As the files tell"),
            "1": _("Lines of the test set, from 1"),
            "0": _("Lines of the test set, from 0"),
            NOT_LINES: _("Something else"),
        },
        required=False,
    )

    def settings(self) -> dict[str, Any]:
        settings = self.cleaned_data.copy()
        if (first := settings.get("first_line")) is not None:
            settings["first_line"] = int(first) if first.isdigit() else None
            settings["has_lines"] = first != NOT_LINES
        return settings


class ImportForm(FilesForm, RankingForm):
    test_set = forms.ModelChoiceField(TestSet.objects.none(), label=_("Track"), empty_label=None)
    encoding = EncodingField()
    method = forms.ChoiceField(
        label=_("Method"),
        choices={
            "": _("Mean for post-edits, WMT24 for error spans, otherwise Appraise"),
            **METHODS,
        },
        required=False,
    )

    field_order = ["test_set", "ratings", "name"]

    def __init__(self, task: Task, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, initial={"name": _("Imported ratings")})
        test_sets = TestSet.objects.filter(track__task=task).select_related("track__task", "phase")
        self.fields["test_set"].queryset = test_sets  # type: ignore[attr-defined]


class SharedSelect(forms.Widget):
    """For a hundred menus with the same hundred options, which are written out only once."""

    def __init__(self, choices: dict[str, Any]) -> None:
        super().__init__()
        self.options = format_html_join("", '<option value="{}">{}</option>', choices.items())

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = format_html('<option value="{}"', value or "")
        options = mark_safe(self.options.replace(chosen, f"{chosen} selected"))
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)


class SettingsForm(RankingForm, EditForm):
    """A campaign itself knows its systems, its lines and who is left out."""

    def __init__(self, evaluation: Evaluation, data: Any = None) -> None:
        self.systems = {f"system-{i}": name for i, name in enumerate(sorted(evaluation.matches))}
        # Fields are numbered, so a page that listed other systems would match the wrong ones.
        self.roster = digest(self.systems)
        self.has_other_systems = bool(data) and data.get("roster", self.roster) != self.roster
        if self.has_other_systems:
            data = data.copy()
            for key, name in self.systems.items():
                data[key] = str(evaluation.matches[name] or "")
        initial = {name: getattr(evaluation, name) for name in RankingForm.base_fields}
        super().__init__(data, initial=initial)
        if not evaluation.has_lines:
            self.initial["first_line"] = NOT_LINES
        if evaluation.campaign_id:
            del self.fields["excludes_unreliable"], self.fields["first_line"]
        choices = {"": _("No entry"), REFERENCE: _("The reference")} | {
            str(entry.pk): f"{entry} (#{entry.pk})"
            for entry in likely_entries(evaluation.test_set, evaluation.matches)
        }
        widget = SharedSelect(choices)
        for key, name in self.systems.items():
            self.initial[key] = evaluation.matches[name]
            self.fields[key] = forms.ChoiceField(
                label=name, choices=choices.items, required=False, widget=widget
            )

    def clean(self) -> None:
        if self.has_other_systems:
            raise forms.ValidationError(
                gettext(
                    "Nothing was saved, because the systems changed after you opened this. Check"
                    " their entries, and save again."
                )
            )

    def system_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.systems]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.systems]

    def settings(self) -> dict[str, Any]:
        settings = super().settings()
        chosen = {name: settings.pop(key) for key, name in self.systems.items()}
        matches = {name: int(c) if c.isdigit() else c or None for name, c in chosen.items()}
        return settings | {"matches": matches}
