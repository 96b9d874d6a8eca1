"""The comparison's pages and the release archive, for 100 systems of 20,000 sentences.

python -m benchmarks.analysis

WMT21's ja-en files are repeated twenty times. Four outputs are scored, and the rest are copies.
"""

import os
import resource
import sys
import tempfile
import time
import zlib

import django
from django.core.management import call_command
from django.test import Client

from benchmarks.common import data_folder, fastest
from yakugo.files import File
from yakugo.formats.test_sets import read_test_set

SENTENCES, SCORED, SYSTEMS = 20_000, 4, 100
PAGES = ("scores", "terms", "sentences", "sentences&q=tokyo&sort=a&page=2", "ngrams")


def long(lines: list) -> list:
    return (lines * (SENTENCES // len(lines) + 1))[:SENTENCES]


def fill_site() -> Client:
    """A frozen task, and its organiser's browser."""
    from django.utils import timezone

    from yakugo_platform.accounts.models import User
    from yakugo_platform.submissions.models import Submission, Upload
    from yakugo_platform.submissions.revising import set_texts
    from yakugo_platform.submissions.scoring import main_scores
    from yakugo_platform.tasks.models import Task, Texts

    folder = data_folder() / "wmt21/ja-en"
    source, reference, terms = (
        File.read(folder / name) for name in ("source.txt", "reference.txt", "terms.dic")
    )
    data = read_test_set(source, [reference], terms, "ja", "en", "utf-8")
    texts = Texts(
        sources=long(data.sources), references=[long(data.references[0])], terms=long(data.terms)
    )
    task = Task.objects.create(slug="long")
    track = task.tracks.create(slug="ja-en", source_language="ja", target_language="en")
    test_set = set_texts(track, task.phases.create(), texts, None)
    for path in sorted((folder / "systems").iterdir())[:SCORED]:
        text = "\n".join(long(path.read_text("utf-8").splitlines()))
        entry = test_set.submissions.create(name=path.stem)
        Upload.objects.create(submission=entry, file_name=path.name, text=text, data=text.encode())
        with main_scores(entry):
            pass
    for number in range(SCORED, SYSTEMS):
        entry = Submission.objects.get(pk=number % SCORED + 1)
        for row in (entry, entry.upload, entry.measurement):
            row.pk = number + 1
            row.save(force_insert=True)
    Task.objects.update(frozen_at=timezone.now())
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("organiser"))
    return client


def time_pages(client: Client) -> None:
    client.get("/tasks/long/tracks/ja-en/compare/?a=3&b=4")
    for number, page in enumerate(PAGES, 1):
        address = f"/tasks/long/tracks/ja-en/compare/?a={number}&b={number + 1}&view={page}"
        first, again = (fastest(lambda at=address: client.get(at), rounds) for rounds in (1, 3))
        print(f"{page}: {first * 1000:.0f} ms for a new pair, then {again * 1000:.0f} ms")


def time_archive(client: Client) -> None:
    from yakugo_platform.submissions.models import Upload

    start = time.perf_counter()
    size = sum(map(len, client.get("/tasks/long/organise/release/archive.zip")))
    seconds = time.perf_counter() - start
    output = bytes(Upload.objects.get(pk=1).data)
    limit = 2 * SYSTEMS * fastest(lambda: zlib.compress(output, 1))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(
        f"Archive: {size / 1e6:.0f} MB in {seconds:.1f} s, of which deflating the outputs and"
        f" uploads alone takes {limit:.1f} s. Peak memory, scoring included:"
        f" {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(YAKUGO_HOME=home, DJANGO_SETTINGS_MODULE="yakugo_platform.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        client = fill_site()
        time_pages(client)
        time_archive(client)


if __name__ == "__main__":
    main()
