from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo_platform.tasks.models import Phase, Track
from yakugo_platform.web.forms import EncodingField, FilesField, text_area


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
        self.fields[name] = text_area(label, 3)
        self.fields[name].widget.attrs["lang"] = language
        self.initial[name] = line
