from typing import Any

from django.forms import ModelMultipleChoiceField, ValidationError


class RowsField(ModelMultipleChoiceField):
    """Django's field lets an id that is too large for SQLite through as an error of the site."""

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError as error:
            raise ValidationError(self.error_messages["invalid_list"]) from error
