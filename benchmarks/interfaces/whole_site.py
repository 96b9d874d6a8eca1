"""Pages, calls, actions and jobs on one task, in the order of its life."""

import re
import time
from collections.abc import Iterator
from pathlib import Path
from random import choice

from django.urls import URLResolver, get_resolver

from benchmarks import rating_stores
from benchmarks.interfaces.correlations import time_correlations
from benchmarks.interfaces.estimation import time_estimation
from benchmarks.interfaces.made_up_task import Size
from benchmarks.interfaces.outside_metrics import time_outside_metrics
from benchmarks.interfaces.post_editing import time_post_editing
from benchmarks.interfaces.post_edits import time_hter
from benchmarks.interfaces.references import time_revising
from benchmarks.interfaces.spans import time_spans
from benchmarks.interfaces.visit import Times, Visit
from tests.platform.access.walker import undone
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.annotation.pool import take_batch
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.teams.forming import create_team

ANNOTATORS = 200


def copy_entries(test_set: TestSet, systems: int) -> None:
    originals = list(test_set.submissions.values_list("pk", flat=True))
    for number in range(len(originals), systems):
        entry = Submission.objects.get(pk=originals[number % len(originals)])
        parts = (entry.upload, entry.measurement)
        entry.pk, entry.name = None, str(number)
        entry.team = create_team(test_set.track.task, entry.name, None)
        entry.save()
        for part in parts:
            part.pk = entry.pk
            part.save(force_insert=True)


def fill_campaign(visit: Visit, campaign: Campaign, ratings: int) -> None:
    """One annotator rates a batch, and copies of it make up the rest."""
    first, *_ = invite(Viewer(visit.user, campaign.task), campaign, map(str, range(ANNOTATORS)))
    batch = take_batch(first)
    for item in batch.items.all():
        # Copied entries share every item, which real ones would not.
        item.systems = item.systems and choice(item.systems.split("\n"))
        item.score, item.stamp, item.answered_at = item.screen % 100, "old", time.time()
        item.save()
    campaign.batches.filter(pk=batch.pk).update(answered=batch.screens, saves=batch.screens)
    rating_stores.grow(campaign, rating_stores.stored_ratings() + ratings)


def routes(resolver: URLResolver, prefix: str = "/") -> Iterator[str]:
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def time_pages(visit: Visit, test_set: TestSet, campaign: Campaign) -> None:
    """Every address of ours that answers a GET, filled in with this task's rows."""
    task, (first, second) = test_set.track.task, test_set.submissions.order_by("pk")[:2]
    ids = {
        "submissions": first.pk,
        "teams": first.team_id,
        "campaigns": campaign.pk,
        "rankings": test_set.evaluations.get(campaign=None).pk,
        "tables": task.score_tables.get().pk,
    }
    parts = {"task": task.slug, "track": "ja-en", "slug": "ja-en", "phase": "main", "number": 1}
    parts |= {"name": "source.txt", "token": campaign.annotators.earliest("pk").token}
    for route in dict.fromkeys(routes(get_resolver())):
        name = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)
        row = re.search(r"(\w+)/{(?:pk|id)}", name)
        known = parts | dict.fromkeys(["pk", "id"], ids.get(row[1], 0) if row else 0)
        known["kind"] = "yakugo" if "ratings-" in name else "csv"
        if not name.startswith("/accounts/") and set(re.findall("{(.*?)}", name)) <= set(known):
            visit.get(f"`{name.replace('/tasks/{task}', '…')}`", name.format(**known))
    compare = f"/tasks/{task.slug}/tracks/ja-en/compare/?a={first.pk}&b={second.pk}&view="
    for view in ("scores", "terms", "sentences", "ngrams"):
        visit.get(f"Comparing two systems' {view}", compare + view)


def time_actions(visit: Visit, test_set: TestSet) -> None:
    """The commonest buttons and forms. The last freezes the task."""
    page, entry = f"/tasks/{test_set.track.task.slug}", test_set.submissions.earliest("pk")
    ranking = test_set.evaluations.filter(campaign=None).earliest("pk")
    phase = {"slug": "main", "time_zone": "UTC", "leaderboard": "public"}
    actions = {
        "Choosing a primary entry": (f"/submissions/{entry.pk}/decide/", {"decision": "primary"}),
        "Describing an entry": (f"/submissions/{entry.pk}/describe/", {"name": "Renamed"}),
        "Saving a phase": (f"{page}/organise/phases/main/", phase),
        "Publishing a ranking": (ranking.url("human:publish"), {}),
        "Freezing": (f"{page}/organise/release/act/", {"action": "freeze"}),
    }
    for name, (address, form) in actions.items():
        visit.post(name, address, **form)
        visit.run_jobs()


def time_late_changes(visit: Visit, test_set: TestSet) -> None:
    """These would score every entry again, as timed before, so they are undone instead."""
    desk, entry = f"/tasks/{test_set.track.task.slug}/organise", test_set.submissions.earliest("pk")
    ranking = test_set.evaluations.filter(campaign=None).earliest("pk")
    visit.post("Unfreezing", f"{desk}/release/act/", action="unfreeze")
    actions = {
        "Correcting a sentence": (
            f"{desk}/tracks/ja-en/sentences/1/",
            {"source": "川", "reference_1": "A river"},
        ),
        "Changing a track's rule": (f"{desk}/tracks/ja-en/", {"whole_words": "on"}),
        "Withdrawing an entry": (f"/submissions/{entry.pk}/decide/", {"decision": "withdraw"}),
        "Unpublishing a ranking": (ranking.url("human:unpublish"), {}),
    }
    for name, (address, form) in actions.items():
        with undone():
            visit.post(name, address, **form)
    with undone():
        time_revising(visit, test_set)


def time_site(folder: Path, size: Size) -> Times:
    test_set = TestSet.objects.get(track__task__slug=size.slug)
    task = test_set.track.task
    visit, page = Visit(task), f"/tasks/{task.slug}"
    for name, action in (("Checking a file", "check"), ("Uploading a file", "submissions")):
        with (folder / "systems/5.txt").open("rb") as file:
            visit.post(name, f"/api/v1{page}/tracks/ja-en/{action}", file=file)
    visit.run_jobs()
    time_outside_metrics(visit, test_set, folder)
    copy_entries(test_set, size.systems)

    form = {"test_set": test_set.pk, "name": "Timed"}
    with (folder / "ratings.csv").open("rb") as file:
        visit.post(
            "Importing ratings", f"{page}/human/import/", **form, method="appraise", ratings=file
        )
    with (folder / "scores.csv").open("rb") as file:
        visit.post(
            "Importing a table",
            f"{page}/human/tables/import/",
            name="Timed",
            file=file,
            human_column="human",
        )
    entries = list(test_set.submissions.values_list("pk", flat=True))
    design = {"submissions": entries, "sentences": 200, "ratings_each": 1, "protocol": "direct"}
    visit.post(
        "Opening a campaign of 200 sentences", f"{page}/campaigns/new/", **form, **design, seed=0
    )
    campaign = test_set.campaigns.get()
    fill_campaign(visit, campaign, size.ratings)
    visit.client.get(f"{page}/human/campaigns/{campaign.pk}/", follow=True)
    visit.run_jobs()

    time_pages(visit, test_set, campaign)
    time_correlations(visit, test_set, folder)
    time_spans(visit, test_set, folder)
    time_hter(visit, test_set, folder)
    time_estimation(visit, test_set, folder)
    time_post_editing(visit, test_set)
    time_actions(visit, test_set)
    visit.get("Downloading the archive", f"{page}/organise/release/archive.zip")
    time_late_changes(visit, test_set)
    return visit.times
