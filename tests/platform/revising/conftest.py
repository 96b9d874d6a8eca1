import json

import pytest
from django.utils import timezone

from tests.live import wait_for
from yakugo_platform.jobs.models import Worker
from yakugo_platform.revising import asking
from yakugo_platform.revising.shelf import Shelf
from yakugo_platform.revising.worker import answer

SOURCE = "この寺は室町時代に建てられた。"


@pytest.fixture(scope="session")
def shelf():
    shelf = Shelf()
    wait_for(lambda: shelf.take(("ja", "en"), "kyoto"))
    return shelf


class DirectLine:
    """The worker's own code and the real model, in this process."""

    def __init__(self, shelf):
        self.shelf = shelf

    def ask(self, worker, question, seconds):
        return answer(self.shelf, question)


@pytest.fixture
def listed_worker():
    Worker.objects.create(name="w", queue="revising", has_torch=True, heartbeat_at=timezone.now())


@pytest.fixture
def worker(listed_worker, shelf, monkeypatch):
    monkeypatch.setattr(asking, "line", lambda: DirectLine(shelf))


class Page:
    """Takes steps as the page's script does: each on the draft that the last one left."""

    def __init__(self, client, address, **sentence):
        self.client, self.address, self.sentence, self.draft = client, address, sentence, None

    def post(self, action, words=None, **fields):
        if words:
            start = self.draft["text"].index(words)
            fields |= {"start": start, "end": start + len(words)}
        draft = {"draft": json.dumps(self.draft)} if self.draft else {}
        return self.client.post(self.address, {"action": action} | self.sentence | draft | fields)

    def step(self, action, words=None, **fields):
        reply = self.post(action, words, **fields).json()
        shown = reply.get("revised", reply)
        self.draft = shown.get("draft", self.draft)
        return shown

    @property
    def text(self):
        return self.draft["text"]


@pytest.fixture
def page_of(client_of, test_set):
    def open_page(user, source=SOURCE, terms="", baseline="leca+dba kyoto"):
        address = "/tasks/kyoto/try/ja-en/steps/"
        return Page(client_of(user), address, baseline=baseline, source=source, terms=terms)

    return open_page


@pytest.fixture
def writer_page(client):
    return lambda writer, line=1: Page(client, f"{writer.get_absolute_url()}steps/", line=line)
