from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo.metrics.tokenizers import TOKENIZERS
from yakugo_platform.tasks.models import Phase, Task, Track
from yakugo_platform.teams.models import Team
from yakugo_platform.web.forms import EncodingField, FilesField, RowsField


def _text(label: Any, rows: int, help_text: Any = "") -> forms.CharField:
    widget = forms.Textarea({"rows": rows})
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


class TaskForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    description = _text(_("Description"), 7, _("This and the two texts below are in Markdown."))
    rules = _text(_("Rules"), 5)
    licence = _text(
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


class ScoringForm(forms.Form):
    tokenize = forms.ChoiceField(
        label=_("Tokeniser for BLEU"),
        help_text=_("The default is ja-mecab for Japanese, zh for Chinese, and otherwise 13a."),
        choices=[("", _("The language's default")), *((name, name) for name in TOKENIZERS)],
        required=False,
    )
    case_sensitive = forms.BooleanField(
        label=_("Terms must match in letter case"),
        help_text=_("WAT's rule ignores case, except in Japanese and Chinese."),
        required=False,
    )
    whole_words = forms.BooleanField(
        label=_("Terms must be whole words"),
        help_text=_("By WAT's rule, “art” is met by “start”. No effect in Japanese or Chinese."),
        required=False,
    )
    reports_ter = forms.BooleanField(
        label=_("Also report TER"),
        help_text=_("It is slower, so it appears after the other scores."),
        required=False,
    )


class TrackForm(ScoringForm):
    field_order = ["source_language", "target_language", "slug"]
    source_language = forms.CharField(
        label=_("Source language"), help_text=_("A code such as ja, en or zh."), max_length=20
    )
    target_language = forms.CharField(label=_("Target language"), max_length=20)
    slug = forms.SlugField(
        label=_("Short name"),
        help_text=_("By default the language pair, such as ja-en."),
        max_length=50,
        required=False,
    )


class DataForm(forms.Form):
    copy_from = forms.ModelChoiceField(
        Phase.objects.none(),
        label=_("Copy from another phase"),
        help_text=_("Any file that you choose below replaces that part of the copy."),
        empty_label=_("Do not copy"),
        to_field_name="slug",
        required=False,
    )
    source = forms.FileField(
        label=_("Sources"), help_text=_("One sentence a line."), required=False
    )
    references = FilesField(
        label=_("References"),
        help_text=_(
            "One file for each. An ASPEC, WMT XML or WMT25 JSON Lines file also supplies the"
            " sources that it holds."
        ),
        required=False,
    )
    terms = forms.FileField(
        label=_("Terms"),
        help_text=_(
            "WAT's lists (a term a line, a blank line after each sentence), term pairs as JSON"
            " Lines, or WMT25's JSON Lines."
        ),
        required=False,
    )
    encoding = EncodingField()

    def __init__(self, track: Track, phase: Phase, *arguments: Any) -> None:
        super().__init__(*arguments)
        others = Phase.objects.filter(test_sets__track=track).exclude(pk=phase.pk)
        if others.exists():
            self.fields["copy_from"].queryset = others  # type: ignore[attr-defined]
        else:
            del self.fields["copy_from"]


class SentenceForm(forms.Form):
    """Its terms come beside it, as rows of inputs."""

    def __init__(self, track: Track, source: str, references: list[str], data: Any) -> None:
        super().__init__(data)
        self.references = [f"reference_{number}" for number in range(1, len(references) + 1)]
        self._add("source", _("Source"), source, track.source_language)
        for name, line in zip(self.references, references, strict=True):
            self._add(name, _("Reference"), line, track.target_language)

    def _add(self, name: str, label: Any, line: str, language: str) -> None:
        self.fields[name] = _text(label, 3)
        self.fields[name].widget.attrs["lang"] = language
        self.initial[name] = line


class ApprovalForm(forms.Form):
    scope = forms.ChoiceField(
        label=_("Tracks"),
        choices={"all": _("All tracks, including any added later"), "some": _("Only these:")},
        widget=forms.RadioSelect,
    )
    tracks = RowsField(Track.objects.none(), widget=forms.CheckboxSelectMultiple, required=False)

    def __init__(self, task: Task, team: Team, data: Any) -> None:
        initial = {"scope": "all" if team.all_tracks else "some", "tracks": team.tracks.all()}
        super().__init__(data, initial=initial)
        self.fields["tracks"].queryset = task.tracks.all()  # type: ignore[attr-defined]
