"""With a real mail server on loopback, which accepts, refuses or hangs."""

import asyncio
import re
from datetime import timedelta
from email import message_from_bytes, policy
from zipfile import ZipFile

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from tests.services import free_port
from yakugo_platform.accounts.models import User
from yakugo_platform.jobs.models import Job
from yakugo_platform.jobs.running import PAUSES, attempt
from yakugo_platform.jobs.turns import claim_next
from yakugo_platform.operations.backups.writing import back_up
from yakugo_platform.operations.models import Letter

ACCEPT, HANG = "250 OK", None


class Postbox:
    def __init__(self):
        self.reply, self.texts = ACCEPT, []

    async def handle_DATA(self, server, session, envelope):
        text = message_from_bytes(envelope.content, policy=policy.default).get_content()
        if self.reply is HANG:
            await asyncio.sleep(60)
        if self.reply == ACCEPT:
            self.texts.append(text)
        return self.reply.format(link=link_in(text))


def link_in(text):
    return re.search(r"http://\S+/confirm-email/\S+", text)[0]


@pytest.fixture
def postbox(settings):
    server = Controller(Postbox(), "127.0.0.1", free_port(), server_hostname="localhost")
    settings.EMAIL_BACKEND = "yakugo_platform.operations.mail.QueueingBackend"
    settings.MAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    server.start()
    yield server.handler
    server.stop()


@pytest.fixture
def secret(postbox, client):
    """Of the link in a sign-up's mail, which is still waiting."""
    form = {"username": "hana", "email": "hana@example.org", "password1": "a long passphrase"}
    assert client.post("/accounts/signup/", form).status_code == 302
    assert postbox.texts == []
    return link_in(Letter.objects.get().message().body).rstrip("/").rpartition("/")[2]


def try_sending():
    Job.objects.update(due_at=timezone.now())
    attempt(claim_next("mail", "w"), None)
    return Job.objects.get()


def test_a_mail_is_sent_and_then_forgotten(postbox, secret, client):
    assert try_sending().status == "done"
    assert not Letter.objects.exists()
    client.post(link_in(*postbox.texts))
    assert User.objects.get().emailaddress_set.get().verified


@pytest.mark.parametrize("reply", ["451 Later, {link}", HANG])
def test_a_busy_or_silent_server_is_tried_again(postbox, secret, settings, client_of, reply):
    postbox.reply, settings.EMAIL_TIMEOUT = reply, 0.3
    job = try_sending()
    assert job.status == "queued"
    assert job.due_at > timezone.now() + timedelta(seconds=5)
    assert claim_next("mail", "w") is None
    page = client_of(User.objects.create_superuser("operator")).get("/queues/").text
    assert "hana@example.org was not sent" in page and secret not in page
    postbox.reply, settings.EMAIL_TIMEOUT = ACCEPT, 10
    assert (try_sending().status, len(postbox.texts)) == ("done", 1)


@pytest.mark.parametrize(("code", "attempts"), [(554, 1), (451, len(PAUSES) + 1)])
def test_a_mail_that_is_given_up_leaves_no_secret(postbox, secret, caplog, code, attempts):
    postbox.reply = f"{code} We dislike {{link}}"
    while (job := try_sending()).is_active:
        pass
    assert (job.status, job.attempts) == ("failed", attempts)
    assert "We dislike" in job.reason["values"]["cause"]
    assert secret not in str(Job.objects.values().get()) + caplog.text
    assert not Letter.objects.exists()


def test_the_database_alone_gives_no_link(secret, settings):
    assert secret not in str(Letter.objects.values().get())
    settings.SECRET_KEY = "that of a worker on another machine"
    assert "the same YAKUGO_SECRET_KEY" in try_sending().reason["template"]


@pytest.mark.django_db(transaction=True)
def test_a_waiting_mail_is_in_no_backup(secret, tmp_path):
    back_up(tmp_path / "site.zip")
    with ZipFile(tmp_path / "site.zip") as archive:
        assert not any(secret.encode() in archive.read(name) for name in archive.namelist())
