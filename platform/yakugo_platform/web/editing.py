"""Forms that edit what somebody else may be editing too."""

import json
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext

SHOWN_CHARACTERS = 400


class EditForm(forms.Form):
    """Refuses to save over a change that its author has not seen.

    Give it the present values as `initial`, in a view that is `in_turn`. The page keeps the values
    that it showed in the hidden field `seen`. If they are old, the form comes back saying what
    changed, with those changes and the author's own, ready to be saved.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "seen":
            return json.dumps(self._present(), ensure_ascii=False)
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        unseen = self._catch_up() if self.is_bound else {}
        super().full_clean()
        if self.is_bound:
            self.cleaned_data.pop("seen", None)
        if unseen:
            changed = gettext(
                "Nothing was saved, because somebody changed this after you opened it. The form"
                " now has their changes and yours. Check it, and save again."
            )
            self.add_error(None, ValidationError([changed, *map(self._told, unseen.items())]))

    def _present(self) -> dict[str, Any]:
        edited = (field for field in self if field.name != "seen")
        values = {each.name: each.field.prepare_value(each.initial) for each in edited}
        return json.loads(json.dumps(values, default=str))

    def _catch_up(self) -> dict[str, Any]:
        """The unseen values that a save would undo. They replace what the author left alone."""
        present, unseen = self._present(), {}
        try:
            seen = dict(json.loads(self["seen"].data or "{}"))
        except (TypeError, ValueError, RecursionError):
            seen = dict.fromkeys(present)
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        for name, now in present.items():
            field, shown = self[name], seen.get(name, now)
            if shown == now or _same(field, field.data, now):
                continue
            unseen[name] = now
            if _same(field, field.data, shown):
                data.setlist(field.html_name, list(map(str, _listed(now))))
        data[self["seen"].html_name] = self["seen"].initial
        self.data = data
        return unseen

    def _told(self, change: tuple[str, Any]) -> str:
        field, value = self[change[0]], change[1]
        labels = {str(key): label for key, label in getattr(field.field, "choices", ())}
        labels |= {"True": gettext("Yes"), "False": gettext("No")}
        text = ", ".join(str(labels.get(str(each), each)) for each in _listed(value))
        return gettext("“{field}” is now: {value}").format(
            field=field.label, value=Truncator(text).chars(SHOWN_CHARACTERS) or "–"
        )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _same(field: forms.BoundField, first: Any, second: Any) -> bool:
    def meaning(value: Any) -> Any:
        # Browsers send every line end as CRLF.
        return field.field.to_python(
            value.replace("\r\n", "\n") if isinstance(value, str) else value
        )

    try:
        return meaning(first) == meaning(second)
    except (ValidationError, AttributeError, OverflowError, TypeError):
        return False
