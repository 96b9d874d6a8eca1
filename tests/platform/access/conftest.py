import logging

import pytest
from django.db import transaction
from django.test import override_settings

from tests.platform.access.scene import MODEL, build_scene
from tests.platform.access.walker import Walker


@pytest.fixture(scope="module")
def walker(django_db_setup, django_db_blocker):
    """One scene serves a whole module, in a transaction around those of its tests."""
    with (
        django_db_blocker.unblock(),
        override_settings(BASELINE_MODELS=[MODEL]),
        transaction.atomic(),
    ):
        yield Walker(build_scene())
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def quiet_refusals(caplog):
    caplog.set_level(logging.ERROR, "django.request")
