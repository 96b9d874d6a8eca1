"""The demo's post-editing campaign, which has model-written edits to show its results with."""

import csv
from pathlib import Path

from yakugo.ratings.model import Kind
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.answers import Reply, save_reply
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.designing import Design, start_campaign
from yakugo_platform.annotation.models import Annotator, Campaign
from yakugo_platform.annotation.pool import screens_of, take_batch
from yakugo_platform.submissions.stored import lines_of
from yakugo_platform.tasks.models import TestSet

EDITS = Path(__file__).with_name("demo_post_edits.csv")
"""Of the sample systems' first sentences. A blank `edited` means that no change was needed."""
SENTENCES = 12


class _FirstSentences(Design):
    @property
    def eligible(self) -> list[int]:
        return super().eligible[:SENTENCES]


def start_post_editing(viewer: Viewer, name: str, test_set: TestSet) -> Campaign:
    """Each output is mended once here, and waits for two guests."""
    with EDITS.open(encoding="utf-8", newline="") as file:
        edits = {row["output"]: row for row in csv.DictReader(file)}
    entries = test_set.submissions.select_related("team").order_by("pk")
    design = _FirstSentences(
        test_set,
        [entry for entry in entries if set(lines_of(entry)[:SENTENCES]) <= set(edits)],
        sentences=min(test_set.length, SENTENCES),
        ratings_each=3,
        protocol="post-editing",
        shows_terms=True,
    )
    campaign = start_campaign(viewer, name, design)
    _mend(invite(viewer, campaign, ["Model-written edits"])[0], design, edits)
    return campaign


def _mend(annotator: Annotator, design: Design, edits: dict[str, dict[str, str]]) -> None:
    """No time or keystrokes are given, since nobody typed these."""
    while batch := take_batch(annotator):
        for (item,) in screens_of(batch):
            twin = design.outputs[item.systems.split("\n")[0]][item.sentence]
            text = item.content["text"] if item.kind == Kind.reference else twin
            row = edits.get(text, {})
            grade = "" if item.kind == Kind.degraded else row.get("grade", "")
            answers = [{"edited": row.get("edited") or text, "grade": grade}]
            reply = Reply(
                batch=batch.number or 0, screen=item.screen, answers=answers, stamp="demo"
            )
            save_reply(annotator.token, reply)
