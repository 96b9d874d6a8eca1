"""The post-editor's requests, as rows of the interface benchmark."""

import json
import time
from random import Random

from benchmarks.interfaces.visit import Visit
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.pool import screens_of, take_batch
from yakugo_platform.tasks.models import TestSet


def time_post_editing(visit: Visit, test_set: TestSet) -> None:
    """Each row is the slowest of a batch."""
    task = test_set.track.task
    entries = list(test_set.submissions.values_list("pk", flat=True))
    design = {"submissions": entries, "sentences": 200, "ratings_each": 1, "seed": 0}
    visit.post(
        "Opening a post-editing campaign of 200 sentences",
        f"/tasks/{task.slug}/campaigns/new/?track={test_set.track.slug}",
        **design,
        name="Post-editing",
        protocol="post-editing",
    )
    campaign = test_set.campaigns.get(name="Post-editing")
    (annotator,) = invite(Viewer(visit.user, task), campaign, ["Editor"])
    link, batch, random = annotator.get_absolute_url(), take_batch(annotator), Random(0)
    visit.get("A batch to post-edit", link)

    def send(name: str, path: str, **body: object) -> None:
        start = time.perf_counter()
        reply = visit.client.post(link + path, json.dumps(body), "application/json")
        visit.times[name] = max(visit.times.get(name, 0), time.perf_counter() - start)
        assert reply.status_code in (200, 204), reply.text

    for (item,) in screens_of(batch):
        words, longest = item.content["text"].split(), item.content["longest"]
        edits = {
            "Saving a post-edit": [*words[2:], "mended", *words[:1]],
            "Saving the longest post-edit, shuffled": random.choices([*words, "a"], k=longest),
        }
        stamps = {"replaces": "", "stamp": "a"}
        for name, edited in edits.items():
            answers = [{"edited": " ".join(edited)[:longest]}]
            send(name, "answers/", batch=1, screen=item.screen, answers=answers, **stamps)
            stamps = {"replaces": "a", "stamp": "b"}
        terms = item.content.get("renderings", [])
        send("Ticking terms off", "terms/", terms=terms, text=item.content["text"])
