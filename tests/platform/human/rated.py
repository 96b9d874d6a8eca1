"""Made-up ratings of a few entries."""

import random

from tests.platform.world import GOOD, POOR, attachment, join, run_jobs, submit
from yakugo.formats.files import File
from yakugo_platform.access import Viewer
from yakugo_platform.human.rankings.imports import import_ratings
from yakugo_platform.human.rankings.publishing import publish

TEAMS = ("Arashi", "Katsura", "Daimonji", "Fushimi", "Gion", "Takao")
LEVELS = {team: 85 - 9 * place for place, team in enumerate(TEAMS)} | {"HREF": 90, "Outsider": 30}


def ratings_text(levels=LEVELS, annotators=("secret-ann", "secret-bo")):
    """Each annotator rates line 1 highest and line 3 lowest."""
    noise = random.Random(1)
    rows = [
        f"{annotator},{system},{line},output,{level - 4 * line + noise.randint(0, 2)}\n"
        for annotator in annotators
        for system, level in levels.items()
        for line in (1, 2, 3)
    ]
    return "annotator,system,segment,kind,score\n" + "".join(rows)


def enter_teams(test_set, teams=TEAMS):
    """An entry for each team, each worse than the last."""
    entries = {}
    for place, team in enumerate(teams):
        lines = [GOOD[0], (GOOD if place < 3 else POOR)[1], GOOD[2][: 40 - 6 * place]]
        entries[team] = submit(join(test_set.track.task, team.lower(), team), test_set, lines, team)
    run_jobs()
    return entries


def imported(organiser, test_set, text=None, **settings):
    file = File("ratings.csv", (text or ratings_text()).encode())
    viewer = Viewer(organiser, test_set.track.task)
    evaluation = import_ratings(viewer, test_set, "Ratings", [file], **settings)
    run_jobs()
    evaluation.refresh_from_db()
    return evaluation


def published(organiser, evaluation):
    publish(Viewer(organiser, evaluation.task), evaluation)
    run_jobs()
    return evaluation


def post_ratings(client, test_set, *files, **fields):
    """Through the form. Each file is its bytes."""
    uploads = [attachment(data, f"part-{number}.csv") for number, data in enumerate(files, 1)]
    form = {"test_set": test_set.pk, "name": "Ratings", "ratings": uploads}
    response = client.post(f"/tasks/{test_set.track.task.slug}/human/import/", form | fields)
    run_jobs()
    return response


def settled(client, address):
    """The page once the jobs that it waits for have run."""
    client.get(address)
    run_jobs()
    return client.get(address)
