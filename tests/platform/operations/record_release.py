"""Store a small database and its backup, which every later release must be able to read.

Run it once for each release: `python -m tests.platform.operations.record_release`.
"""

import lzma
import os
import tempfile
import uuid
from itertools import count
from pathlib import Path

from yakugo import __version__
from yakugo_platform.commands.site import open_site

RELEASES = Path(__file__).with_name("releases")
_numbers = count(1)


def use_the_site():
    from tests.platform.annotation.campaigns import careful, rate_batch
    from tests.platform.world import run_jobs
    from yakugo_platform.accounts.models import User
    from yakugo_platform.accounts.tokens import issue_token
    from yakugo_platform.annotation.models import Annotator
    from yakugo_platform.demo import load_demo

    load_demo("http://localhost")
    issue_token(User.objects.get(username="participant"), "Laptop")
    rate_batch(Annotator.objects.earliest("pk"), careful, screens=5)
    run_jobs("scoring", "analysis")


def add_placeholder(model):
    """A row for a table that the demo leaves empty, so that its migrations meet data too."""
    from django.utils import timezone

    by_type = {
        "Binary": b"\0\xff",
        "Boolean": False,
        "DateTime": timezone.now(),
        "Float": 0.1,
        "Integer": 1,
        "JSON": {},
        "UUID": uuid.uuid4(),
    }
    values = {}
    for field in model._meta.concrete_fields:
        if field.null or field.has_default() or field is model._meta.auto_field:
            continue
        if field.is_relation:
            related = field.related_model
            values[field.name] = related._base_manager.last() or add_placeholder(related)
        elif field.choices:
            values[field.name] = field.choices[0][0]
        else:
            kind = field.get_internal_type()
            found = (value for name, value in by_type.items() if name in kind)
            values[field.name] = next(found, f"見本 {next(_numbers)}")
    return model._base_manager.create(**values)


def record(home):
    from django.apps import apps
    from django.db import connection

    from yakugo_platform.operations.backups.writing import back_up

    use_the_site()
    for model in apps.get_models(include_auto_created=True):
        if not model._base_manager.exists():
            add_placeholder(model)
    RELEASES.mkdir(exist_ok=True)
    back_up(RELEASES / f"{__version__}.zip")
    connection.cursor().execute("VACUUM INTO %s", [str(home / "copy")])
    packed = lzma.compress((home / "copy").read_bytes())
    (RELEASES / f"{__version__}.sqlite3.xz").write_bytes(packed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            YAKUGO_HOME=folder, DATABASE_URL="sqlite:///" + folder + "/site", REDIS_URL=""
        )
        open_site()
        record(Path(folder))
