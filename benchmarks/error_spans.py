"""Saving an annotated document and getting the next, against Pearmut's ESA, over HTTP on loopback.

python -m benchmarks.error_spans --python python3.12
"""

import json
import os
import sys
from functools import partial
from pathlib import Path
from shutil import copytree
from urllib.parse import urlsplit

import numpy as np
import psutil

from benchmarks import rating
from benchmarks.common import data_folder
from tests.live import LiveSite, wait_for

ANNOTATORS, WARMING, TIMED = 240, 8, 20
PARTS = {
    "source": "source.txt",
    "reference": "reference.txt",
    "documents": "documents.tsv",
    "systems": "systems",
}


def task_folder(folder: Path) -> Path:
    """WMT24's English to Japanese, as a task."""
    copytree(data_folder() / "wmt24/en-ja", folder / "task/en-ja")
    track = {"slug": "en-ja", "source_language": "en", "target_language": "ja"}
    track |= {part: f"en-ja/{name}" for part, name in PARTS.items()}
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in track.items())
    (folder / "task/task.toml").write_text(f'slug = "wmt"\ntitle = "WMT"\n[[tracks]]\n{settings}')
    return folder / "task"


def processor_seconds() -> np.ndarray:
    """Those that Pearmut's server has used so far, and those of ours."""
    used = np.zeros(2)
    for process in psutil.Process().children(recursive=True):
        used[int("pearmut.app:app" not in process.cmdline())] += sum(process.cpu_times()[:2])
    return used


def compare(site: LiveSite, folder: Path, programs: Path) -> bool:
    from benchmarks import rating_stores as stores  # Its imports need Django to be set up.

    campaign = stores.open_campaign(
        task_folder(folder),
        ANNOTATORS,
        rating.STORED,
        "en-ja",
        protocol="esa",
        whole_documents=True,
    )
    annotators = list(campaign.annotators.all())
    # A careful annotator's answers, so that nobody is left out.
    usual = {"score": 80, "spans": [stores.SPAN]}
    copies = stores.Item.objects.filter(kind="degraded").values_list("content__text", "damage")
    answers = {"": {"score": 0, "spans": []}} | {
        text: {"score": 20 + end % 20, "spans": [stores.SPAN | {"start": start, "end": end}]}
        for text, (start, end) in copies
    }
    with (
        stores.pearmut_serving(programs, folder / "pearmut", annotators) as peer,
        site.serving("--web-only"),
    ):
        stored, port = stores.stored_ratings(), urlsplit(site.url).port
        os.sync()
        wait_for(lambda: rating.is_listening(peer))
        idle = annotators[-WARMING - TIMED :]
        answer = partial(stores.pearmut_answer, has_spans=True)
        theirs = [rating.rate_in_pearmut(peer, each.name, answer) for each in idle]
        ours = [rating.rate_in_yakugo(port, e.get_absolute_url(), answers, usual) for e in idle]
        rating.in_turns(theirs[:WARMING], ours[:WARMING])
        before = processor_seconds()
        times = rating.in_turns(theirs[WARMING:], ours[WARMING:])
        work = (processor_seconds() - before) * 1000 / len(times[0])

    assert not stores.Item.objects.filter(batch__annotator__in=idle, data=None).exists()
    assert len(times[0]) == len(times[1])
    titles = (f"{name}, {stored:,} segments stored" for name in ("Pearmut", "Yakugo"))
    pearmut, yakugo = map(rating.report, titles, times)
    print(f"{pearmut / yakugo:.1f} times as fast (target: {rating.TARGET})")
    print("The server's processor time a save: Pearmut {:.2f} ms, Yakugo {:.2f}".format(*work))
    return pearmut >= rating.TARGET * yakugo


def main() -> None:
    with rating.fresh_site(rating.peer_parser(__doc__).parse_args()) as setting:
        reached = compare(*setting)
    sys.exit(not reached)


if __name__ == "__main__":
    main()
