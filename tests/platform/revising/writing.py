"""Campaigns of reference writers, for tests. The sentences are model-written."""

from tests.platform.annotation.campaigns import answer, new_annotator
from tests.platform.world import viewer_of
from yakugo_platform.annotation.pool import screens_of, take_batch
from yakugo_platform.revising.references.opening import start_writing


def new_writer(organiser, test_set, **choices):
    """The one writer of a new campaign, with a batch in hand."""
    campaign = start_writing(viewer_of(organiser, test_set), test_set, "Mending", **choices)
    writer = new_annotator(organiser, campaign, "Aoi")
    take_batch(writer)
    return writer


def write(writer, texts):
    """`texts` is by line number."""
    batch = writer.batches.get()
    for screen in screens_of(batch):
        if text := texts.get(screen[0].sentence + 1):
            answer(batch, screen, [text])
