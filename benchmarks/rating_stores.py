"""The same campaign, with the same ratings stored, in Yakugo and in Pearmut."""

import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.db.models import F

from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.designing import Design, start_campaign
from yakugo_platform.annotation.models import Annotator, Batch, Campaign, Item
from yakugo_platform.annotation.pool import screens_of, take_batch
from yakugo_platform.lookups import find_test_set
from yakugo_platform.organising.task_folder import import_task

PEARMUT = "pearmut==1.1.6"
SPAN = {"start": 0, "end": 1, "severity": "minor"}


def open_campaign(
    task_folder: Path, annotators: int, ratings: int, track: str = "ja-en", **choices: Any
) -> Campaign:
    """Everyone has taken a batch, and the first have finished theirs, up to `ratings`."""
    task = import_task(task_folder).task
    viewer = Viewer(User.objects.create_superuser("organiser"), task)
    test_set = find_test_set(task, track)
    entries = list(test_set.submissions.all())
    design = Design(test_set, entries, 500, ratings_each=4, seed=0, **choices)
    start = time.perf_counter()
    campaign = start_campaign(viewer, "Timed", design)
    seconds = time.perf_counter() - start
    print(f"Opening a campaign of {Item.objects.count():,} ratings: {seconds:.1f} s", flush=True)
    with transaction.atomic():
        for annotator in invite(viewer, campaign, map(str, range(annotators))):
            batch = take_batch(annotator)
            if ratings > 0:
                scores = {
                    "score": 30 + F("screen") % 30,
                    "stamp": "old",
                    "answered_at": time.time(),
                }
                ratings -= batch.items.update(**scores)
                batch.items.exclude(kind="degraded").update(score=F("score") + 30)
                if design.assessment.has_spans:
                    batch.items.update(data={"score": 60, "spans": [SPAN]})
                batch.answered = batch.saves = batch.screens
                batch.save()
    return campaign


def stored_ratings() -> int:
    return Item.objects.exclude(score=None).count()


def copy_database(home: Path) -> None:
    home.mkdir()
    copy = home / Path(connection.settings_dict["NAME"]).name
    connection.cursor().execute("VACUUM INTO %s", [str(copy)])


@transaction.atomic
def grow(campaign: Campaign, ratings: int) -> None:
    """Copy a finished batch to all annotators in turn, until this many ratings are stored."""
    original = campaign.batches.filter(answered=F("screens")).first()
    annotators = list(campaign.annotators.all())
    numbers = {annotator: annotator.batches.count() for annotator in annotators}
    columns = ", ".join(field.column for field in Item._meta.concrete_fields[2:])
    table = Item._meta.db_table
    for copy in range(-((stored_ratings() - ratings) // original.screens)):
        annotator = annotators[copy % len(annotators)]
        numbers[annotator] += 1
        sizes = dict.fromkeys(("screens", "answered", "saves"), original.screens)
        batch = Batch.objects.create(
            campaign=campaign, group=10**6, annotator=annotator, number=numbers[annotator], **sizes
        )
        connection.cursor().execute(
            f"INSERT INTO {table} (batch_id, {columns})"
            f" SELECT %s, {columns} FROM {table} WHERE batch_id = %s",
            [batch.pk, original.pk],
        )


def install_pearmut(python: str, folder: Path) -> Path:
    """In an environment of its own, which a later run finds again."""
    if not (folder / "bin/pearmut").exists():
        subprocess.run([python, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", PEARMUT], check=True)
    return folder / "bin"


def pearmut_answer(segments: int, has_spans: bool) -> dict[str, object]:
    """Less than its own page sends, which adds the texts and every click."""
    spans = {"error_spans": [{"start_i": 0, "end_i": 0, "severity": "minor"}]} if has_spans else {}
    annotation = [{"system": {"score": 80, **spans}}] * segments
    return {"annotation": annotation, "actions": [{"time": time.time()}]}


@contextmanager
def pearmut_serving(programs: Path, root: Path, annotators: list[Annotator]) -> Iterator[int]:
    """Give it each annotator's batch as a task, and their ratings as its log. Yields its port."""
    root.mkdir()
    options = {"cwd": root, "env": os.environ | {"PEARMUT_ROOT": str(root)}}
    batches = {each.name: screens_of(each.batches.get()) for each in annotators}
    tasks = [
        [
            [{"src": it.content["source"], "tgt": {"system": it.content["text"]}} for it in screen]
            for screen in screens
        ]
        for screens in batches.values()
    ]
    is_esa = annotators[0].campaign.protocol == "esa"
    info = {"assignment": "task-based", "protocol": "ESA" if is_esa else "DA", "users": [*batches]}
    (root / "timed.json").write_text(
        json.dumps({"campaign_id": "timed", "info": info, "data": tasks})
    )
    add = [programs / "pearmut", "add", "timed.json"]
    subprocess.run(add, check=True, stdout=subprocess.DEVNULL, **options)

    progress_file = root / "data/progress/timed.json"
    progress = json.loads(progress_file.read_text())
    with (root / "data/annotations/timed.jsonl").open("w") as log:
        for name, screens in batches.items():
            for position, screen in enumerate(screens):
                if screen[0].stamp:
                    place = {"user_id": name, "item_i": position}
                    print(json.dumps(pearmut_answer(len(screen), is_esa) | place), file=log)
                    progress[name]["progress"][position] = "completed"
    progress_file.write_text(json.dumps(progress))

    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    # Its own command listens on every interface.
    serve = [programs / "uvicorn", "pearmut.app:app", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen([*serve, "--log-level", "warning"], **options) as server:
        try:
            yield port
        finally:
            server.terminate()
