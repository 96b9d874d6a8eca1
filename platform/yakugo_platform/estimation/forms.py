from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.visible import evaluations_of
from yakugo_platform.tasks.models import Task
from yakugo_platform.web.forms import RowsField


class EvaluationsField(RowsField):
    def label_from_instance(self, evaluation: Any) -> str:
        label = f"{evaluation.name} ({evaluation.test_set})"
        return f"{label} · {gettext('Simulated')}" if evaluation.is_simulated else label


class TrainingForm(forms.Form):
    evaluations = EvaluationsField(
        Evaluation.objects.none(),
        label=_("Learn from"),
        help_text=_("Their ratings, error spans and post-edits. Each language pair gets a head."),
        widget=forms.CheckboxSelectMultiple,
    )
    most = forms.IntegerField(
        label=_("Most translations"),
        help_text=_("If more were rated, a random sample is taken. The time grows in proportion."),
        min_value=100,
        max_value=100_000,
        initial=3000,
    )

    def __init__(self, task: Task, data: Any = None) -> None:
        super().__init__(data)
        field: Any = self.fields["evaluations"]
        field.queryset = evaluations_of(task).defer("ranking", "published")
