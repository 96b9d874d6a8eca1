from django import forms
from django.utils.translation import gettext_lazy as _

from yakugo.metrics.tokenizers import TOKENIZERS


class ScoringForm(forms.Form):
    tokenize = forms.ChoiceField(
        label=_("Tokeniser for BLEU"),
        help_text=_("The default is ja-mecab for Japanese, zh for Chinese, and otherwise 13a."),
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
        help_text=_("By WAT's rule, “art” is met by “start”. No effect in Japanese or Chinese."),
        required=False,
    )
    reports_ter = forms.BooleanField(
        label=_("Also report TER"),
        help_text=_("It is slower, so it appears after the other scores."),
        required=False,
    )


class TrackForm(ScoringForm):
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
