from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo.metrics.catalog import METRICS, WAT_METRICS
from yakugo.metrics.tokenizers import TOKENIZERS
from yakugo_platform.web.editing import EditForm
from yakugo_platform.web.metrics import metric_title


def _metrics() -> list[tuple[str, str]]:
    return [(key, metric_title(key)) for key in METRICS]


def _ranking_metrics() -> list[tuple[str, str]]:
    return [(key, title) for key, title in _metrics() if METRICS[key].can_rank]


class ScoringFields(forms.Form):
    official_metric = forms.ChoiceField(
        label=_("Official metric"),
        help_text=_("It decides ranks, clusters and the order of the leaderboard."),
        choices=_ranking_metrics,
        initial=WAT_METRICS[0],
        required=False,
    )
    metrics = forms.MultipleChoiceField(
        label=_("Metrics to report"),
        help_text=_("The official one is always reported. Slow ones appear after the others."),
        choices=_metrics,
        initial=list(WAT_METRICS),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    tokenize = forms.ChoiceField(
        label=_("Tokeniser for BLEU"),
        help_text=_(
            "The default is ja-mecab for Japanese, ko-mecab for Korean, zh for Chinese, char for"
            " other scripts without spaces, and otherwise 13a."
        ),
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
        help_text=_(
            "By WAT's rule, “art” is met by “start”. No effect in a script without spaces."
        ),
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        """A request that says nothing of the metrics leaves them as they are."""
        cleaned = self.cleaned_data
        if not cleaned.get("official_metric"):
            cleaned |= {name: self[name].initial for name in ("official_metric", "metrics")}
        return cleaned


class ScoringForm(ScoringFields, EditForm):
    pass


class TrackForm(ScoringFields):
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
