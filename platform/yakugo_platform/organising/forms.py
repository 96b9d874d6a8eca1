from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo_platform.tasks.models import Task, Track
from yakugo_platform.teams.models import Team
from yakugo_platform.web.editing import EditForm
from yakugo_platform.web.forms import RowsField, text_area


class TaskForm(EditForm):
    title = forms.CharField(label=_("Title"), max_length=200)
    description = text_area(_("Description"), 7, _("This and the two texts below are in Markdown."))
    rules = text_area(_("Rules"), 5)
    licence = text_area(
        _("Data licence"),
        5,
        _("Each team member accepts it before getting the data, and again if you change it."),
    )


class NewTaskForm(TaskForm):
    field_order = ["title", "slug"]
    slug = forms.SlugField(
        label=_("Short name"),
        help_text=_("For addresses and commands, such as wat2027. It cannot change later."),
        max_length=50,
    )


class OrganiserForm(forms.Form):
    username = forms.CharField(label=_("Username"), max_length=150)


class ApprovalForm(EditForm):
    scope = forms.ChoiceField(
        label=_("Tracks"),
        choices={"all": _("All tracks, including any added later"), "some": _("Only these:")},
        widget=forms.RadioSelect,
    )
    tracks = RowsField(Track.objects.none(), widget=forms.CheckboxSelectMultiple, required=False)

    # So that approving never undoes, unseen, a colleague's refusal.
    status = forms.ChoiceField(
        label=_("Status"), choices=Team.Status.choices, widget=forms.HiddenInput, required=False
    )

    def __init__(self, task: Task, team: Team, data: Any) -> None:
        initial = {
            "scope": "all" if team.all_tracks else "some",
            "tracks": team.tracks.all(),
            "status": team.status,
        }
        super().__init__(data, initial=initial)
        self.fields["tracks"].queryset = task.tracks.all()  # type: ignore[attr-defined]
