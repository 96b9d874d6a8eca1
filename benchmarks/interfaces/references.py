"""Writing and accepting references, as rows of the interface benchmark.

`benchmarks.revising` times the steps that need a model.
"""

import time

from benchmarks.interfaces.visit import Visit
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.models import Item
from yakugo_platform.annotation.pool import take_batch
from yakugo_platform.revising.references.accepting import Review
from yakugo_platform.tasks.models import TestSet


def time_revising(visit: Visit, test_set: TestSet) -> None:
    task = test_set.track.task
    visit.post(
        "Opening a campaign that rewrites every reference",
        test_set.url("references:new"),
        name="Rewriting",
        reference=0,
        shows_reference="on",
    )
    campaign = test_set.campaigns.get(name="Rewriting")
    (writer,) = invite(Viewer(visit.user, task), campaign, ["Writer"])
    take_batch(writer)
    link = writer.get_absolute_url()
    visit.get("A batch of references to write", link)
    visit.post("A step with no model", f"{link}steps/", action="type", line=1, text="A temple")

    items = list(Item.objects.filter(batch__campaign=campaign))
    for item in items:
        item.data, item.stamp = f"{item.content['reference']} indeed", "written"
        item.answered_at = time.time()
    Item.objects.bulk_update(items, ["data", "stamp", "answered_at"], 500)
    campaign.batches.update(annotator=writer)
    review = f"/tasks/{task.slug}/references/{campaign.pk}/"
    visit.get("Reviewing a whole new reference", review)
    visit.post("Accepting all of it", review, all=Review(campaign).seal)
