from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.forms import BaseForm, ChoiceField
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext, gettext_lazy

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
