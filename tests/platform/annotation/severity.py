"""A protocol in one file, as a newcomer would add it: 1 to 5, lower as better, with a comment."""

from django import forms

from yakugo.messages import InputError
from yakugo.ratings.scale import Scale
from yakugo_platform.annotation.assessment import Assessment


class SeverityForm(forms.Form):
    longest_comment = forms.IntegerField(min_value=1, initial=200)


class Severity(Assessment):
    name = "severity"
    label = "Severity: 1 to 5, with a comment"
    scale = Scale("Severity", 1, 5, lower_is_better=True)
    form = SeverityForm
    seconds_per_rating = 36

    def clean(self, item, answer):
        match answer:
            case {"score": int(score), "comment": str(comment)}:
                return {"score": score, "comment": comment.strip()}
        raise InputError("This answer could not be read.")

    def score(self, campaign, item, answer):
        if len(answer["comment"]) > campaign.options["longest_comment"]:
            raise InputError("The comment is too long.")
        return answer["score"]
