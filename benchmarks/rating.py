"""Saving a rating and getting the next item, against Pearmut, over HTTP on loopback.

python -m benchmarks.rating --python python3.12
"""

import argparse
import json
import os
import re
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import chain, islice
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from benchmarks.common import data_folder
from tests.live import LiveSite, wait_for
from yakugo_platform.commands.site import open_site

ANNOTATORS, STORED, MILLION, CROWD = 200, 19_000, 1_000_000, 100
TARGET = 4
Steps = Iterator[None]
"""An annotator at work: each step saves one rating and has the next item.

It then hangs up, as both servers do long before a person has read the next item.
"""


def call(server: HTTPConnection, method: str, path: str, body: object = None) -> str:
    server.request(method, path, body and json.dumps(body), {"Content-Type": "application/json"})
    response = server.getresponse()
    text = response.read().decode()
    assert response.status < 400, (response.status, text)
    return text


def rate_in_yakugo(port: int, link: str, answers: dict[str, Any], usual: Any = 80) -> Steps:
    """As the page does. Its first step takes and loads a batch, and its last ones are tested.

    `answers` are those to some texts, and the others get the `usual` one.
    """
    server = HTTPConnection("127.0.0.1", port)
    call(server, "POST", link)
    state = json.loads(re.search(r'id="state"[^>]*>(.*?)</script>', call(server, "GET", link))[1])
    for position, screen in enumerate(state["screens"]):
        given = [answers.get(content["text"], usual) for content in screen["contents"]]
        reply = {"batch": state["batch"], "screen": position, "answers": given, "stamp": "new"}
        call(server, "POST", state["url"], reply | {"seconds": 20})
        yield server.close()


def rate_in_pearmut(port: int, name: str, answer: Callable[[int], object]) -> Steps:
    """`answer` is given the number of segments in a document."""
    server, user = HTTPConnection("127.0.0.1", port), {"campaign_id": "timed", "user_id": name}
    item = json.loads(call(server, "POST", "/get-next-item", user))
    while item["status"] == "ok":
        reply = {"item_i": item["info"]["item_i"], "payload": answer(len(item["payload"]))}
        call(server, "POST", "/log-response", user | reply)
        item = json.loads(call(server, "POST", "/get-next-item", user))
        yield server.close()


def timed(steps: Steps) -> list[float]:
    marks = [time.perf_counter(), *(time.perf_counter() for _ in steps)]
    return list(np.diff(marks) * 1000)


def report(what: str, times: list[float]) -> float:
    median, tail = np.percentile(times, [50, 99])
    print(
        f"{what}: mean {np.mean(times):.2f} ms, median {median:.2f},"
        f" 99th percentile {tail:.1f}, over {len(times):,} saves",
        flush=True,
    )
    return float(np.mean(times))


def paced(steps: Steps, delay: float) -> list[float]:
    """A rating a second, over twenty times a person's pace."""
    times = []
    time.sleep(delay)
    for _ in range(10):
        times += timed(islice(steps, 1))
        time.sleep(max(1 - times[-1] / 1000, 0))
    return times


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def in_turns(*workers: Iterable[Steps]) -> list[list[float]]:
    """Ten ratings each in turn, so that a busy moment of the processor or disk hits all alike."""
    queues = [chain.from_iterable(annotators) for annotators in workers]
    times: list[list[float]] = [[] for _ in queues]
    while any(turn := [timed(islice(queue, 10)) for queue in queues]):
        times = [old + new for old, new in zip(times, turn, strict=True)]
    return times


def time_crowd(crowd: list[Steps]) -> int:
    """Returns how many ratings they sent."""
    with ThreadPoolExecutor(CROWD) as threads:
        first = [*chain(*threads.map(lambda steps: timed(islice(steps, 1)), crowd))]
        report(f"{CROWD} at once, taking a batch and saving its first rating", first)
        steady = [*chain(*threads.map(paced, crowd, np.arange(CROWD) / CROWD))]
        report(f"{CROWD} at once, a rating a second each", steady)
        start = time.perf_counter()
        rush = [*chain(*threads.map(timed, crowd))]
        rate = len(rush) / (time.perf_counter() - start)
        report(f"{CROWD} at once, with no pause ({rate:.0f} ratings a second)", rush)
    return len(first) + len(steady) + len(rush)


def compare(large: LiveSite, folder: Path, programs: Path, many: int) -> bool:
    from benchmarks import rating_stores as stores  # Its imports need Django to be set up.

    campaign = stores.open_campaign(data_folder() / "wmt21", ANNOTATORS, STORED)
    annotators = list(campaign.annotators.all())
    # A careful annotator's scores, so that nobody is left out.
    degraded = stores.Item.objects.filter(kind="degraded").values_list("content", flat=True)
    scores = {content["text"]: 20 + len(content["text"]) % 20 for content in degraded}
    stores.copy_database(folder / "small")
    small = LiveSite(folder / "small")

    def ours(site: LiveSite, start: int, count: int) -> list[Steps]:
        links = [annotator.get_absolute_url() for annotator in annotators[start : start + count]]
        return [rate_in_yakugo(urlsplit(site.url).port, link, scores) for link in links]

    with (
        stores.pearmut_serving(programs, folder / "pearmut", annotators) as peer,
        small.serving("--web-only"),
        large.serving("--web-only"),
    ):
        few = stores.stored_ratings()
        stores.grow(campaign, many)
        many = stores.stored_ratings()
        os.sync()
        wait_for(lambda: is_listening(peer))
        answer = partial(stores.pearmut_answer, has_spans=False)
        theirs = [rate_in_pearmut(peer, annotator.name, answer) for annotator in annotators[-6:]]
        in_turns([islice(theirs.pop(), 5)], ours(small, 0, 4), ours(large, 0, 4))  # To warm up.

        before = stores.stored_ratings()
        times = in_turns(theirs, ours(small, 4, 5), ours(large, 4, 5))
        titles = (f"Pearmut, {few:,} stored", f"Yakugo, {few:,} stored", f"Yakugo, {many:,} stored")
        pearmut, yakugo, with_many = map(report, titles, times)
        print(f"{pearmut / yakugo:.1f} times as fast (target: {TARGET})")
        print(f"{with_many / yakugo:.2f} times as long with {many:,} stored")
        sent = len(times[-1]) + time_crowd(ours(large, 9, CROWD))
        assert stores.stored_ratings() == before + sent
    return pearmut >= TARGET * yakugo


def peer_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--python", default="python3.12", help="Pearmut needs 3.12 or later.")
    parser.add_argument("--environment", type=Path, help="A folder in which to keep Pearmut.")
    return parser


@contextmanager
def fresh_site(options: argparse.Namespace) -> Iterator[tuple[LiveSite, Path, Path]]:
    """A site that this process has open, a folder to work in, and Pearmut's programs."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        site = LiveSite(folder / "site")
        os.environ.clear()
        os.environ.update(site.environment)
        open_site()
        from benchmarks.rating_stores import install_pearmut

        environment = (options.environment or folder / "environment").resolve()
        yield site, folder, install_pearmut(options.python, environment)


def main() -> None:
    parser = peer_parser(__doc__)
    parser.add_argument("--stored", type=int, default=MILLION, help="The large site's ratings.")
    options = parser.parse_args()
    with fresh_site(options) as setting:
        reached = compare(*setting, options.stored)
    sys.exit(not reached)


if __name__ == "__main__":
    main()
