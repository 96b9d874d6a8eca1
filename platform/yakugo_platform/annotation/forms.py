from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from yakugo.formats.given_terms import terms_are_secret
from yakugo_platform.annotation.assessment import Assessment
from yakugo_platform.annotation.designing import Design, default_submissions, new_seed
from yakugo_platform.annotation.registry import ranking_protocols
from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of
from yakugo_platform.web.forms import RowsField

DEFAULT_SENTENCES = 200


class CampaignForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    submissions = RowsField(
        Submission.objects.none(),
        label=_("Systems"),
        help_text=_("Primary entries, entries put forward, and baselines are ticked at first."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    rates_reference = forms.BooleanField(
        label=_("Rate the reference as one more system"), required=False, initial=True
    )
    sentences = forms.IntegerField(
        label=_("Sentences"),
        help_text=_("A random sample. Every system is rated on the same one."),
        min_value=1,
    )
    whole_documents = forms.BooleanField(
        label=_("Sample whole documents"),
        help_text=_("They come evenly from each domain, and annotators read them in order."),
        required=False,
        initial=True,
    )
    doubtful_first = forms.BooleanField(
        label=_("Rate the most doubtful first"),
        help_text=_(
            "The sample stays random, but a ranking is biased until all of it is rated. The"
            " campaign opens once the estimator has read it, for which the site downloads a large"
            " encoder."
        ),
        required=False,
    )
    ratings_each = forms.IntegerField(
        label=_("Ratings of each translation"),
        help_text=_("Each comes from a different annotator."),
        min_value=1,
        max_value=1000,
        initial=2,
    )
    protocol = forms.ChoiceField(
        label=_("Protocol"),
        choices=lambda: [(name, each.label) for name, each in ranking_protocols().items()],
        widget=forms.RadioSelect,
        initial=Design.protocol,
    )
    shows_terms = forms.BooleanField(
        label=_("Show each sentence's required terms"),
        help_text=_(
            "Annotators who cannot see them may mark a correct technical term down. Post-editors"
            " always see them, unless they are kept from the teams."
        ),
        required=False,
    )
    # Kept in the form, so that the cost shown is that of the sample which will be rated.
    seed = forms.IntegerField(widget=forms.HiddenInput, initial=new_seed)

    def __init__(self, test_set: TestSet, data: Any = None) -> None:
        self.test_set = test_set
        chosen = default_submissions(test_set)
        initial = {
            "name": gettext("Human evaluation of %(track)s") % {"track": test_set.track.slug},
            "submissions": chosen,
            "sentences": min(test_set.length, DEFAULT_SENTENCES),
        }
        super().__init__(data, initial=initial)
        entries = test_set.submissions.valid().select_related("team")
        systems: Any = self.fields["submissions"]
        systems.queryset = entries.order_by("team__name", "-pk")
        self.fields["sentences"].widget.attrs["max"] = test_set.length
        if not texts_of(test_set).documents:
            del self.fields["whole_documents"]
        self.own_forms = {
            name: cast(Assessment, protocol).form(
                data if name == self["protocol"].data else None, prefix=name
            )
            for name, protocol in ranking_protocols().items()
        }

    def all_fields(self) -> list[forms.BoundField]:
        return [each for form in (self, *self.own_forms.values()) for each in form.visible_fields()]

    def is_valid(self) -> bool:
        return super().is_valid() and self.own_forms[self.cleaned_data["protocol"]].is_valid()

    def design(self) -> Design:
        choices = {key: value for key, value in self.cleaned_data.items() if key != "name"}
        options = self.own_forms[choices["protocol"]].cleaned_data
        if ranking_protocols()[choices["protocol"]].has_edits:
            choices["shows_terms"] |= not terms_are_secret(texts_of(self.test_set))
        return Design(self.test_set, list(choices.pop("submissions")), options=options, **choices)


class InvitationForm(forms.Form):
    names = forms.CharField(
        label=_("Names, one a line"),
        help_text=_("Exported ratings carry these names, so use codes if you will share them."),
        widget=forms.Textarea({"rows": 3}),
    )
