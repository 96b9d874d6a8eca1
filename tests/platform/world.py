"""Helpers for tests of the site. The sentences are model-written."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from yakugo.formats.files import File
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.tokens import issue_token
from yakugo_platform.jobs.models import Job
from yakugo_platform.jobs.running import run_job
from yakugo_platform.participating.uploading import upload
from yakugo_platform.tasks.models import Texts
from yakugo_platform.tasks.texts import as_file
from yakugo_platform.teams.forming import add_member, create_team

SENTENCES = Texts(
    sources=["金閣寺は足利義満が建てた。", "鴨川は京都を流れる。", "庭には石が十五個ある。"],
    references=[
        [
            "Kinkaku-ji was erected by the shogun Ashikaga Yoshimitsu.",
            "The Kamo River meanders through the city of Kyoto.",
            "There are fifteen boulders in the garden.",
        ]
    ],
    terms=[["Kinkaku-ji", "Ashikaga Yoshimitsu"], ["Kamo River"], []],
)
GOOD = [
    "Kinkaku-ji was built by the shogun Ashikaga Yoshimitsu.",
    "The Kamo River flows through the city of Kyoto.",
    "There are fifteen stones in the garden.",
]
NEAR_MISS = [GOOD[0].replace("-", "\u2010"), *GOOD[1:]]
POOR = ["The Golden Pavilion was built.", "A river flows through the city.", GOOD[2]]


def join(task, username, team_name, status="approved"):
    user = User.objects.create_user(username)
    add_member(create_team(task, team_name, user, status=status), user)
    return user


def viewer_of(user, test_set):
    return Viewer(user, test_set.track.task)


def submit(user, test_set, lines=GOOD, name="System"):
    file = File("output.txt", as_file(lines).encode())
    return upload(viewer_of(user, test_set), test_set, file, name)


def scored_entry(user, test_set, lines=GOOD, name="System"):
    submission = submit(user, test_set, lines, name)
    run_jobs()
    submission.refresh_from_db(fields=["status", "signature", "scores", "intervals"])
    return submission


def attachment(lines=GOOD, name="output.txt"):
    return SimpleUploadedFile(name, lines if isinstance(lines, bytes) else as_file(lines).encode())


def api_client(user):
    return Client(headers={"Authorization": f"Bearer {issue_token(user, 'Tests')}"})


def run_jobs(*queues):
    """Do here what workers would do: every queued job, or those of the named queues."""
    queued = Job.objects.filter(status=Job.Status.QUEUED).order_by("pk")
    while job := (queued.filter(queue__in=queues) if queues else queued).first():
        run_job(job.pk)


def change(row, **fields):
    for name, value in fields.items():
        setattr(row, name, value)
    row.save(update_fields=fields)
