import json
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo.languages import language_code
from yakugo.messages import InputError
from yakugo.metrics.catalog import METRICS, WAT_METRICS
from yakugo.metrics.presets import PRESETS
from yakugo.metrics.tokenizers import TOKENIZERS
from yakugo.terms import LEMMA, LITERAL
from yakugo_platform.organising.presets import preset_settings
from yakugo_platform.tasks.models import Track
from yakugo_platform.web.editing import EditForm
from yakugo_platform.web.filters import message
from yakugo_platform.web.metrics import metric_title


def _metrics() -> list[tuple[str, str]]:
    return [(key, metric_title(key)) for key in METRICS]


def _ranking_metrics() -> list[tuple[str, str]]:
    return [(key, title) for key, title in _metrics() if METRICS[key].can_rank]


def _presets() -> list[tuple[str, Any]]:
    named = [(key, message(preset.title)) for key, preset in PRESETS.items()]
    return [("", _("As chosen below")), *named]


_PRESETS_FOR_SCRIPT = json.dumps(
    {key: {"metrics": preset.metrics, "match": preset.match} for key, preset in PRESETS.items()}
)


class ScoringFields(forms.Form):
    condition = forms.ChoiceField(
        label=_("Teams get"),
        help_text=_(
            "WMT's conditions are three tracks of one language pair, with the same data. Scored"
            " terms that teams do not get stay secret until the release."
        ),
        choices=Track.Condition.choices,
        initial=Track.Condition.SCORED,
        required=False,
    )
    preset = forms.ChoiceField(
        label=_("Preset"),
        help_text=_("It sets the metrics, and how terms are matched."),
        choices=_presets,
        widget=forms.Select({"data-presets": _PRESETS_FOR_SCRIPT}),
        required=False,
    )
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
    match = forms.ChoiceField(
        label=_("A term is met"),
        help_text=_("Chinese, Japanese and Korean are among the languages that have no lemmas."),
        choices=[(LITERAL, _("As it is written")), (LEMMA, _("In any inflected form, by lemma"))],
        initial=LITERAL,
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
        cleaned |= {
            name: cleaned.get(name) or self[name].initial for name in ("match", "condition")
        }
        if preset := cleaned.pop("preset", ""):
            language = cleaned.get("target_language") or self.initial.get("target_language", "")
            with suppress(InputError):  # Adding the track refuses an unknown language.
                cleaned |= preset_settings(preset, language_code(language))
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
        help_text=_("By default the language pair and any condition: ja-en, en-de-noterm."),
        max_length=50,
        required=False,
    )
