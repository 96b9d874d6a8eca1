"""What the forms of all apps share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.forms import BaseForm, ChoiceField, ModelMultipleChoiceField, ValidationError
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext, gettext_lazy

from yakugo.formats.files import File
from yakugo.limits import MAX_FILE_BYTES
from yakugo.messages import InputError

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp932": "Shift_JIS (Windows)",
    "shift_jis": "Shift_JIS",
    "euc_jp": "EUC-JP",
    "gb18030": "GB18030",
    "big5": "Big5",
    "cp1252": "Windows-1252",
}


class EncodingField(ChoiceField):
    def __init__(self) -> None:
        super().__init__(label=gettext_lazy("Encoding"), choices=ENCODINGS, required=False)

    def clean(self, value: Any) -> str:
        return super().clean(value) or "utf-8"


class Renderer(TemplatesSetting):
    form_template_name = "web/form.html"
    field_template_name = "web/field.html"


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal as an error of the form, which keeps what the user typed."""
    try:
        yield
    except InputError as refusal:
        form.add_error(field, refusal.render(gettext))


class RowsField(ModelMultipleChoiceField):
    """Django's field lets an id that is too large for SQLite through as an error of the site."""

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError as error:
            raise ValidationError(self.error_messages["invalid_list"]) from error


def received(uploaded: UploadedFile) -> File:
    """A browser's file. One byte past the limit is enough for any reader to refuse it."""
    return File(uploaded.name or "", uploaded.read(MAX_FILE_BYTES + 1))


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_one = super().clean
        return [each for file in data or [None] if (each := clean_one(file))]


def text_area(label: Any, rows: int, help_text: Any = "") -> forms.CharField:
    widget = forms.Textarea({"rows": rows})
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)
