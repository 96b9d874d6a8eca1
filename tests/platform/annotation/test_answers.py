"""Saves that race with an organiser. SQLite has one writer at a time, so these need PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from django.db import connection, transaction

from tests.live import wait_for
from tests.platform.annotation.campaigns import new_annotator, new_campaign
from tests.platform.annotation.test_work_views import scores, send
from yakugo_platform.annotation import campaigns
from yakugo_platform.annotation.answers import ANSWER_ITEM
from yakugo_platform.annotation.pool import take_batch
from yakugo_platform.release.freezing import freeze
from yakugo_platform.tasks.changes import changing

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL"),
]
STOPS = {
    "freeze": lambda viewer, annotator: freeze(viewer),
    "close": lambda viewer, annotator: campaigns.set_closed(viewer, annotator.campaign, True),
    "revoke": campaigns.revoke,
}
PATIENCE = 30


@pytest.fixture
def campaign(organiser, test_set):
    return new_campaign(organiser, test_set, sentences=2, ratings_each=2)


@pytest.fixture
def start():
    def run(call, *arguments):
        with closing(connection):
            return call(*arguments)

    with ThreadPoolExecutor(3) as threads:
        yield lambda *call: threads.submit(run, *call)


@pytest.fixture
def slow_save(start, first):
    """A save that has passed its checks, and goes on when this function is called."""
    take_batch(first)
    checked, may_go_on = Event(), Event()

    def pause(execute, statement, *rest):
        if statement == ANSWER_ITEM:
            checked.set()
            may_go_on.wait(PATIENCE)
        return execute(statement, *rest)

    def save():
        with connection.execute_wrapper(pause):
            return send(first)

    saving = start(save)
    assert checked.wait(PATIENCE)
    yield lambda: may_go_on.set() or saving.result().status_code
    may_go_on.set()


def waits(work):
    """Whether it comes to wait for a lock, rather than to its end."""

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return bool(cursor.fetchall())

    wait_for(lambda: work.done() or is_waiting())
    return not work.done()


@pytest.mark.parametrize("stop", STOPS)
def test_stopping_waits_for_an_answer_that_is_being_saved(start, viewer, first, slow_save, stop):
    stopping = start(STOPS[stop], viewer, first)
    assert waits(stopping)
    assert slow_save() == 204
    stopping.result()
    assert (send(first, screen=1).status_code, scores()) == (403, [70])


@pytest.mark.parametrize("stop", STOPS)
def test_an_answer_sent_while_stopping_is_refused(start, viewer, first, stop):
    take_batch(first)
    with transaction.atomic():
        STOPS[stop](viewer, first)
        saving = start(send, first)
        assert waits(saving)
    assert (saving.result().status_code, scores()) == (403, [])


def test_a_save_waits_neither_for_others_nor_for_the_task(start, organiser, campaign, slow_save):
    second = new_annotator(organiser, campaign, "A2")
    take_batch(second)
    with changing(campaign.task):
        saving = start(send, second)
        assert not waits(saving)
    assert (saving.result().status_code, slow_save()) == (204, 204)
