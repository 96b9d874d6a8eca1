"""The sources and references as they were rated. The test set's may be corrected afterwards."""

from yakugo_platform.annotation.models import REFERENCE, Campaign, Item
from yakugo_platform.human.models import Evaluation, RatedTexts
from yakugo_platform.tasks.texts import texts_of


def rated_texts(evaluation: Evaluation) -> RatedTexts:
    """Kept from the first call. For imported ratings, that is when they are imported."""
    if kept := RatedTexts.objects.filter(evaluation=evaluation).first():
        return kept
    texts = texts_of(evaluation.test_set)
    sources, references = list(texts.sources), list(texts.references[0])
    if evaluation.campaign:
        _as_shown(evaluation.campaign, sources, references)
    fields = {"sources": sources, "references": references}
    return RatedTexts.objects.get_or_create(evaluation=evaluation, defaults=fields)[0]


def _as_shown(campaign: Campaign, sources: list[str], references: list[str]) -> None:
    items = Item.objects.filter(
        batch__campaign=campaign, batch__origin=None, kind="output", sentence__lt=len(sources)
    )
    for index, systems, content in items.values_list("sentence", "systems", "content").iterator():
        sources[index] = content.get("source", sources[index])
        if REFERENCE in systems.split("\n"):
            references[index] = content.get("text", references[index])
