"""A three-sentence task and the people around it, made through the site's own functions."""

import pytest
from django.core.cache import caches
from django.test import Client

from tests.platform.world import SENTENCES, join, scored_entry
from yakugo_platform.accounts.models import User
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import Task


@pytest.fixture(autouse=True)
def fresh_site(db):
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def task():
    return Task.objects.create(slug="kyoto", title="Kyoto")


@pytest.fixture
def phase(task):
    return task.phases.create()


@pytest.fixture
def test_set(task, phase):
    track = task.tracks.create(slug="ja-en", source_language="ja", target_language="en")
    return set_texts(track, phase, SENTENCES, None)


@pytest.fixture
def organiser(task):
    user = User.objects.create_user("organiser", may_create_tasks=True)
    task.organisers.add(user)
    return user


@pytest.fixture
def participant(task):
    return join(task, "participant", "Arashi")


@pytest.fixture
def rival(task):
    return join(task, "rival", "Katsura")


@pytest.fixture
def scored(participant, test_set):
    return scored_entry(participant, test_set)


@pytest.fixture
def client_of():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in
