from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from yakugo.metrics.catalog import METRICS
from yakugo_platform.comparison.entries import Rights
from yakugo_platform.web.metrics import metric_title

FILTERS = {
    "different": _("Where the outputs differ"),
    "only-a": _("Only A meets all terms"),
    "only-b": _("Only B meets all terms"),
    "neither": _("Both miss a term"),
    "same": _("Identical outputs"),
    "all": _("All sentences"),
}
ORDERS = {
    "gap": _("Largest gap first"),
    "a": _("A's best first"),
    "b": _("B's best first"),
    "line": _("By line"),
}
YARDSTICKS = {"other": _("Each other"), "reference": _("The reference")}


def _fitness(key: str) -> tuple[bool, bool]:
    """First, and so the default, is a metric of the whole sentence that suits one."""
    return not METRICS[key].suits_sentences, METRICS[key].needs_terms


class SentenceForm(forms.Form):
    """Offers only what the viewer may see. Any other choice falls back to the first."""

    q = forms.CharField(label=_("Search"), required=False, widget=forms.SearchInput)
    show = forms.ChoiceField(label=_("Show"), choices=FILTERS, required=False)
    sort = forms.ChoiceField(label=_("Order"), choices=ORDERS, required=False)
    metric = forms.ChoiceField(label=_("Metric"), required=False)
    against = forms.ChoiceField(label=_("Mark against"), choices=YARDSTICKS, required=False)

    def __init__(self, query: QueryDict, rights: Rights, metrics: Iterable[str]) -> None:
        super().__init__()
        offered: dict[str, Any] = self.fields
        ranking = (key for key in metrics if METRICS[key].can_rank)
        best_first = sorted(ranking, key=_fitness)
        offered["metric"].choices = {key: metric_title(key) for key in best_first}
        if not rights.gaps:
            del offered["sort"], offered["metric"]
        if not rights.references:
            del offered["against"]
        self.initial = self.chosen = {"q": query.get("q", "").strip()}
        for name in offered.keys() - {"q"}:
            keys = [key for key, _label in offered[name].choices]
            typed = query.get(name, "")
            self.chosen[name] = typed if typed in keys else keys[0]
