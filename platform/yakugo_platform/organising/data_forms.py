from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from yakugo_platform.organising.reading import DataFiles
from yakugo_platform.organising.sentences import Correction, term_rows
from yakugo_platform.tasks.models import Phase, Texts, Track
from yakugo_platform.web.editing import EditForm
from yakugo_platform.web.forms import EncodingField, FilesField, received, text_area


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
            "One file for each. A file of ASPEC or WMT also supplies the sources, terms and"
            " documents that it holds."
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
    glossary = forms.FileField(
        label=_("Or a glossary"),
        help_text=_(
            "One list for all sentences: CSV, TSV, TBX or WMT's JSON. An entry is scored where the"
            " source and the reference both have it. Teams get the whole list, and are not told"
            " which those are."
        ),
        required=False,
    )
    given = forms.FileField(
        label=_("Given terms"),
        help_text=_(
            "What teams get in place of the scored terms, in any of the same formats. A file of WMT"
            " holds its random terms itself."
        ),
        required=False,
    )
    documents = forms.FileField(
        label=_("Documents"),
        help_text=_(
            "Optional. A line for each sentence: its domain, a tab, and its document's id."
            " WMT's files name their documents themselves."
        ),
        required=False,
    )
    encoding = EncodingField()

    def __init__(self, track: Track, phase: Phase, *arguments: Any) -> None:
        super().__init__(*arguments)
        if not track.gives_other_terms:
            del self.fields["given"]
        others = Phase.objects.filter(test_sets__track=track).exclude(pk=phase.pk)
        if others.exists():
            self.fields["copy_from"].queryset = others  # type: ignore[attr-defined]
        else:
            del self.fields["copy_from"]

    def files_chosen(self) -> DataFiles:
        fields = self.cleaned_data
        single = ("source", "terms", "documents", "glossary", "given")
        return DataFiles(
            references=list(map(received, fields["references"])),
            encoding=fields["encoding"],
            **{name: received(fields[name]) for name in single if fields.get(name)},
        )


class TermRows(forms.Widget):
    """Rows of inputs. Its value has a string for each row, which is what an `EditForm` can show."""

    template_name = "organising/term_rows.html"
    use_fieldset = True
    _ARROW = "\t→\t"
    _SPARE_ROWS = 2

    def __init__(self, track: Track, has_pairs: bool) -> None:
        super().__init__()
        self.track, self.has_pairs = track, has_pairs

    @classmethod
    def packed(cls, rows: Iterable[tuple[str, str]]) -> list[str]:
        stripped = ((original.strip(), term.strip()) for original, term in rows)
        return [cls._ARROW.join(row) if row[0] else row[1] for row in stripped if any(row)]

    @classmethod
    def unpacked(cls, value: Iterable[str]) -> list[tuple[str, str]]:
        return [row.rpartition(cls._ARROW)[::2] for row in value]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        if name in data:  # Somebody else's rows, which the form has put in place of old ones.
            return list(data.getlist(name))
        typed = data.getlist("source_term"), data.getlist("term")
        return self.packed(zip_longest(*typed, fillvalue=""))

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        rows = self.unpacked(value or []) + [("", "")] * self._SPARE_ROWS
        shown = {"rows": rows, "has_pairs": self.has_pairs, "languages": self.track.languages}
        return {"widget": shown}


class SentenceForm(EditForm):
    def __init__(self, track: Track, texts: Texts, index: int, data: QueryDict | None) -> None:
        super().__init__(data and data.copy())
        self.references = [f"reference_{n}" for n in range(1, len(texts.references) + 1)]
        self._add("source", _("Source"), texts.sources[index], track.source_language)
        for name, lines in zip(self.references, texts.references, strict=True):
            self._add(name, _("Reference"), lines[index], track.target_language)
        if texts.glossary:
            return
        self.fields["terms"] = forms.Field(
            label=_("Terms"),
            help_text=_(
                "Clear a row to remove its term. Put ||| between renderings of which any one will"
                " do."
            ),
            required=False,
            widget=TermRows(track, texts.term_pairs is not None),
        )
        self.initial["terms"] = TermRows.packed(term_rows(track, texts, index))

    def correction(self) -> Correction:
        fields = self.cleaned_data
        references = [fields[name] for name in self.references]
        rows = TermRows.unpacked(fields.get("terms", ()))
        return Correction.typed(fields["source"], references, rows)

    def _add(self, name: str, label: Any, line: str, language: str) -> None:
        self.fields[name] = text_area(label, 3)
        self.fields[name].widget.attrs["lang"] = language
        self.initial[name] = line
        if self.is_bound:  # A reference that came after the page was opened is left as it is.
            self.data.setdefault(name, line)  # type: ignore[attr-defined]
