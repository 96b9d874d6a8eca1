"""Whether the sentences rated so far can stand for a campaign's random sample."""

from yakugo.messages import Message
from yakugo_platform.annotation.coverage import coverage
from yakugo_platform.annotation.models import Campaign


def bias_warnings(campaign: Campaign | None) -> list[Message]:
    """They cannot while the most doubtful come first, and some system lacks a sentence."""
    if not (campaign and campaign.options.get("doubtful_first")):
        return []
    sampled, rated = campaign.options["sentences"], min(row.rated for row in coverage(campaign))
    if rated >= sampled:
        return []
    warning = Message(
        "This campaign rates the most doubtful sentences first, and some system has ratings for"
        " {rated} of the {sampled} sentences. Until all are rated, the sample is biased: scores are"
        " likely too poor, and the systems' order and the correlations may not hold for the whole"
        " test set.",
        rated=rated,
        sampled=sampled,
    )
    return [warning]
