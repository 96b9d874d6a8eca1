"""The names of the figures in tables, in the reader's language."""

from django.utils.translation import gettext_lazy as _

from yakugo.metrics.catalog import METRICS

METRIC_TITLES = {key: metric.title for key, metric in METRICS.items()} | {
    "exact_match": _("Exact match"),
    "term_recall": _("Term recall"),
    "window_overlap": _("Window overlap"),
}
