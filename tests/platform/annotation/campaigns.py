"""Campaigns on generated sentences, and simulated annotators to rate them."""

from itertools import count
from random import Random

from tests.platform.world import viewer_of
from yakugo_platform.annotation.answers import Reply, save_reply
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.designing import Design, start_campaign
from yakugo_platform.annotation.models import Annotator
from yakugo_platform.annotation.pool import screens_of, take_batch
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.submissions.models import Submission, Upload
from yakugo_platform.tasks.models import Texts
from yakugo_platform.teams.forming import create_team

TEAMS = ("Daigo", "Hiei", "Uji")
_stamps = count()


def long_test_set(task, phase, length=20, teams=TEAMS):
    """With the reference, the default is 80 different outputs: one full batch."""
    random = Random(0)

    def lines():
        return [" ".join(f"w{random.randrange(999)}" for _ in range(9)) for _ in range(length)]

    track = task.tracks.create(slug="zh-en", source_language="zh", target_language="en")
    references = lines()
    terms = [line.split()[:1] for line in references]
    texts = Texts(sources=lines(), references=[references], terms=terms)
    test_set = set_texts(track, phase, texts, None)
    for name in teams:
        add_entry(test_set, create_team(task, name, None), lines(), name)
    return test_set


def add_entry(test_set, team, lines, name, **fields):
    fields = {"status": Submission.Status.SCORED, **fields}
    entry = Submission.objects.create(test_set=test_set, team=team, name=name, **fields)
    Upload.objects.create(submission=entry, text="\n".join(lines), data=b"")
    return entry


def new_campaign(organiser, test_set, **choices):
    choices = {"sentences": test_set.length, "seed": 0, **choices}
    design = Design(test_set, list(test_set.submissions.order_by("pk")), **choices)
    return start_campaign(viewer_of(organiser, test_set), "Adequacy", design)


def new_annotator(organiser, campaign, name):
    return invite(viewer_of(organiser, campaign.test_set), campaign, [name])[0]


def careful(item):
    return (40 if item.kind == "degraded" else 70) + item.screen % 7


def careless(item):
    return 60


def answer(batch, screen, answers):
    reply = Reply(
        batch=batch.number,
        screen=screen[0].screen,
        answers=answers,
        stamp=f"s{next(_stamps)}",
        replaces=screen[0].stamp,
        seconds=12,
    )
    save_reply(batch.annotator.token, reply)


def rate_batch(annotator, score=careful, screens=None):
    """Take a batch, and answer all its screens or the first few."""
    batch = take_batch(Annotator.objects.get(pk=annotator.pk))
    for screen in screens_of(batch)[:screens]:
        answer(batch, screen, [score(item) for item in screen])
    annotator.refresh_from_db()
    batch.refresh_from_db()
    return batch
