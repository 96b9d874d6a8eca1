import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo.languages import language_code
from yakugo.messages import InputError
from yakugo.metrics.catalog import FILTERED, METRICS, WAT_METRICS, can_filter, in_order
from yakugo.metrics.presets import PRESETS
from yakugo.metrics.tokenizers import TOKENIZERS
from yakugo.terms import LEMMA, LITERAL
from yakugo_platform.organising.presets import preset_settings
from yakugo_platform.tasks.models import Track
from yakugo_platform.tasks.outside import is_uploaded, listed_keys
from yakugo_platform.web.editing import EditForm
from yakugo_platform.web.filters import message
from yakugo_platform.web.forms import EncodingField
from yakugo_platform.web.metrics import metric_title


def _choices(keys: Iterable[str]) -> list[tuple[str, str]]:
    return [(key, metric_title(key)) for key in keys]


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
        initial=WAT_METRICS[0],
        required=False,
    )
    metrics = forms.MultipleChoiceField(
        label=_("Metrics to report"),
        help_text=_("The official one is always reported. Slow ones appear after the others."),
        initial=list(WAT_METRICS),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    filtered = forms.MultipleChoiceField(
        label=_("Also behind the exact-match filter"),
        help_text=_("A sentence that lacks any of its terms gets the metric's worst score."),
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

    def offer_metrics(self, track: Track | None = None) -> None:
        """The built-in ones, the operator's commands, and what the track has or has uploaded."""
        own = [*track.outside] if track else []
        reported = [METRICS[key].unfiltered.key for key in track.metric_keys] if track else []
        kept = [key for key in own if key in reported or (track and is_uploaded(track, key))]
        plain = in_order([*METRICS, *listed_keys(), *kept])
        filtered = [FILTERED + key for key in plain if can_filter(key)]
        filtered = [key for key in filtered if key not in METRICS]
        fields: dict[str, Any] = self.fields
        fields["metrics"].choices, fields["filtered"].choices = _choices(plain), _choices(filtered)
        fields["official_metric"].choices = _choices(
            key for key in (*plain, *filtered) if METRICS[key].can_rank
        )
        if track:
            self.initial["metrics"] = [key for key in track.metrics if key not in filtered]
            self.initial["filtered"] = [key for key in track.metrics if key in filtered]

    def clean(self) -> dict[str, Any]:
        """A request that says nothing of the metrics leaves them as they are."""
        cleaned = self.cleaned_data
        if not cleaned.get("official_metric"):
            cleaned |= {n: self[n].initial for n in ("official_metric", "metrics", "filtered")}
        cleaned["metrics"] = [*cleaned.get("metrics", ()), *(cleaned.pop("filtered", None) or ())]
        cleaned |= {
            name: cleaned.get(name) or self[name].initial for name in ("match", "condition")
        }
        if preset := cleaned.pop("preset", ""):
            language = cleaned.get("target_language") or self.initial.get("target_language", "")
            with suppress(InputError):  # Adding the track refuses an unknown language.
                cleaned |= preset_settings(preset, language_code(language))
        return cleaned


class ScoringForm(ScoringFields, EditForm):
    def __init__(self, data: Any, track: Track) -> None:
        super().__init__(data, initial=vars(track).copy())
        self.offer_metrics(track)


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

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.offer_metrics()


class ScoresForm(forms.Form):
    """Scores by segment, for `track_uploads.upload_scores`."""

    file = forms.FileField(
        label=_("Scores"),
        help_text=_(
            "A table with the columns system, segment and score, or a .seg.score file of"
            " mt-metrics-eval. Name each system as in the list above."
        ),
    )
    name = forms.CharField(
        label=_("Name of the metric"),
        help_text=_("Such as COMET-22. By default, the file's. Use it again for later entries."),
        required=False,
    )
    scale = forms.TypedChoiceField(
        label=_("Show the scores"),
        help_text=_("Higher must be better."),
        choices=[
            ("", _("As before, or else as they are")),
            ("1", _("As they are")),
            ("100", _("Times 100: they run from 0 to 1")),
            ("-1", _("Negated: lower is better")),
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )
    worst = forms.FloatField(
        label=_("Worst possible score"),
        help_text=_(
            "As the file would have it. Behind the exact-match filter, a sentence that lacks a term"
            " gets this. By default it is 0, or a round number beyond the worst uploaded score."
        ),
        required=False,
    )
    encoding = EncodingField()
    scored_on = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, files: Any, data_digest: str) -> None:
        super().__init__(data, files, initial={"scored_on": data_digest})

    def clean(self) -> None:
        if self.cleaned_data.pop("scored_on", "") not in ("", self.initial["scored_on"]):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["scored_on"] = self.initial["scored_on"]
            raise forms.ValidationError(
                _(
                    "The sources or references changed after you opened this page. Upload scores"
                    " that were computed on the new ones."
                )
            )
