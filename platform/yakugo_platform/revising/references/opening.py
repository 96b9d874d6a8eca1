"""Opening a campaign that writes or mends references."""

import re
import unicodedata
from collections.abc import Sequence

from django.db.models import QuerySet

from yakugo.messages import InputError
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.annotation.campaigns import open_campaign
from yakugo_platform.annotation.models import Campaign, Item, References
from yakugo_platform.annotation.ticks import browser_terms
from yakugo_platform.revising.offered import models_for_organisers
from yakugo_platform.revising.protocols import Writing
from yakugo_platform.tasks.models import Task, TestSet, Texts

BATCH_SENTENCES = 20
_DASH = r"\s*[-‐‑–—−~〜ー]\s*"


def writing_campaigns(task: Task) -> QuerySet[Campaign]:
    campaigns = Campaign.objects.filter(test_set__track__task=task, protocol=Writing.name)
    return campaigns.select_related("test_set__track__task", "test_set__phase")


def line_numbers(typed: str, length: int) -> list[int]:
    """Those of `3, 8, 20-25`, in order."""
    numbers: set[int] = set()
    for part in re.findall(r"[^\s,;、]+", re.sub(_DASH, "-", unicodedata.normalize("NFKC", typed))):
        found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= length:
            raise InputError(
                "“{text}” is not a line from 1 to {last}, nor a range of them.",
                text=part,
                last=length,
            )
        numbers.update(range(first, last + 1))
    return sorted(numbers)


@organiser_action
def start_writing(
    viewer: Viewer,
    test_set: TestSet,
    name: str,
    lines: Sequence[int] = (),
    reference: int | None = 0,
    shows_reference: bool = True,
    model: str = "",
) -> Campaign:
    """`lines` count from 1, and none means all. With no `reference`, it writes a further one."""
    texts = Texts.objects.get(pk=test_set.pk)
    if max(lines, default=0) > len(texts.sources) or (reference or 0) >= len(texts.references):
        raise InputError("The data was replaced meanwhile. Open this page again.")
    if reference is None and 0 < len(lines) < len(texts.sources):
        raise InputError("A further reference needs every line. Leave the lines empty.")
    if model and model not in models_for_organisers(test_set.track):
        raise InputError(
            "{model} does not translate {pair}.", model=model, pair=test_set.track.pair
        )
    present = texts.references[reference or 0]
    screens = [
        [_item(texts, line - 1, present[line - 1] if shows_reference else "")]
        for line in lines or range(1, len(texts.sources) + 1)
        if texts.sources[line - 1]
    ]
    if not screens:
        raise InputError("These lines have no source to translate.")
    starts = range(0, len(screens), BATCH_SENTENCES)
    batches = enumerate(screens[start : start + BATCH_SENTENCES] for start in starts)
    options = {"model": model, "reference": reference}
    campaign = open_campaign(viewer, test_set, name, Writing.name, options, batches)
    References.objects.create(campaign=campaign, lines=present)
    return campaign


def _item(texts: Texts, index: int, reference: str) -> Item:
    content = {
        "line": index + 1,
        "source": texts.sources[index],
        "terms": texts.terms[index],
        "ticks": browser_terms(texts.terms[index]),
        "reference": reference,
    }
    return Item(sentence=index, content=content)
