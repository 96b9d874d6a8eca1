"""One team's upload to its stored score, beside stalled connections and another's worst uploads.

python -m benchmarks.fairness [--rounds N] [KIND...]
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import httpx

from benchmarks.common import data_folder, open_here, seconds_until_idle
from benchmarks.submissions import time_to_score
from tests.live import LiveSite, stall
from yakugo.limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS

TRACK = "en-ja"
"""Japanese costs most to tokenise."""
STALLED, TARGET = 200, 3
HEAD = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n"
KANJI = [chr(code) for code in range(0x4E00, 0x9FA0)]
marks = count()


def worst_uploads(lines: list[str], limit: int, largest_shared: int) -> dict[str, bytes]:
    """Each is as large as the site takes, unless its name says otherwise."""
    chance = random.Random(0)
    spare = limit - len("\n".join(lines).encode()) - 10 * len(lines)

    def padded(tail: Callable[[int], str], width: int, room: int = spare) -> list[str]:
        return [line + tail(room // len(lines) // width) for line in lines]

    def looping(character: str) -> list[str]:
        loop = character * (MAX_LINE_CHARACTERS - 1000)
        looped = spare // len(loop.encode())
        return [line + loop * (number < looped) for number, line in enumerate(lines)]

    def drawn(alphabet: list[str] | str) -> Callable[[int], str]:
        return lambda size: "".join(chance.choices(alphabet, k=size))

    kinds = {
        "long-vowel-loops": looping("ー"),
        "letter-loops": looping("a"),
        "short-loops": padded(lambda size: "アアアアアアアの" * size, 24),
        "random-kanji": padded(drawn(KANJI), 3),
        "random-katakana": padded(drawn("アイウエオカキクケコンー"), 3),
        "random-ascii": padded(drawn("abcdefg0123 .,-&"), 1),
        "decomposed": padded(drawn(["か\u3099", "は\u309a"]), 6),
        "blank-lines": [*lines, "\n" * spare],
        "refused-at-50-MB": ["\n" * (MAX_FILE_BYTES - 1)],
        "in-the-web-process": padded(drawn("abc .,"), 1, largest_shared - (limit - spare)),
        "json": [json.dumps([*lines, *[[]] * (spare // 4)], ensure_ascii=False)],
    }
    return {name: "\n".join(each).encode() for name, each in kinds.items()}


def fresh(lines: list[str]) -> bytes:
    """Every line is new to the workers, so no tokeniser's cache helps."""
    mark = next(marks)
    return "".join(f"{line} {mark}\n" for line in lines).encode()


def send_and_wait(hog: httpx.Client, content: bytes) -> tuple[str, float]:
    start = time.perf_counter()
    address = f"/api/v1/tasks/wmt21/tracks/{TRACK}/submissions"
    reply = hog.post(address, files={"file": ("worst.txt", content)})
    status = "refused"
    while reply.is_success and (status := reply.json()["status"]) in ("queued", "running"):
        time.sleep(0.05)
        reply = hog.get(f"/api/v1/submissions/{reply.json()['id']}")
    return status, time.perf_counter() - start


def client_of(site: LiveSite, team: str) -> httpx.Client:
    """Each request is a new connection, which any web process may take."""
    headers = {"Authorization": f"Bearer {site.run('team', 'add', 'wmt21', team)}"}
    limits = httpx.Limits(max_keepalive_connections=0)
    return httpx.Client(base_url=site.url, headers=headers, limits=limits, timeout=300)


def compare(site: LiveSite, lines: list[str], uploads: dict[str, bytes], rounds: int) -> bool:
    team, hog = client_of(site, "Timed"), client_of(site, "Hog")

    def timed(pause: float) -> float:
        time.sleep(pause)
        return 1000 * time_to_score(team, TRACK, fresh(lines))

    seconds_until_idle()
    idle = statistics.median([timed(0.5) for _ in range(12)][2:])
    print(f"Idle: {idle:.0f} ms. Beside {STALLED} stalled connections and each upload:\n")
    print("| The other team's upload | MB | Its end | Median, ms | Slowest, ms | Median / idle |")
    print("|---|--:|---|--:|--:|--:|")
    medians = []
    for name, content in uploads.items():
        times = []
        for _ in range(rounds):
            with ExitStack() as stack, ThreadPoolExecutor(1) as thread:
                for number in range(STALLED):
                    stack.enter_context(stall(site.url, HEAD + b"\r\nhalf" * (number % 2)))
                sent = thread.submit(send_and_wait, hog, content)
                times.append(timed(0.01))
                while not sent.done():
                    times.append(timed(0.2))
        status, seconds = sent.result()
        medians.append(median := statistics.median(times))
        print(
            f"| {name} | {len(content) / 1e6:.1f} | {status} in {seconds:.1f} s"
            f" | {median:.0f} | {max(times):.0f} | {median / idle:.1f} |",
            flush=True,
        )
    print(f"\nAt worst {max(medians) / idle:.1f} times its idle time (target: {TARGET})")
    return max(medians) <= TARGET * idle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    folder = data_folder() / "wmt21"
    lines = min((folder / TRACK / "systems").iterdir()).read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as home:
        site = open_here(home)
        from yakugo_platform.lookups import find_test_set  # These need Django to be set up.
        from yakugo_platform.operations.serving.buffering import LARGE_BODY_BYTES
        from yakugo_platform.organising.task_folder import import_task
        from yakugo_platform.submissions.entering import upload_limit

        task = import_task(folder).task
        task.phases.update(daily_limit=None)
        uploads = worst_uploads(lines, upload_limit(find_test_set(task, TRACK)), LARGE_BODY_BYTES)
        chosen = {name: uploads[name] for name in options.kinds or uploads}
        with site.serving():
            reached = compare(site, lines, chosen, options.rounds)
    sys.exit(not reached)


if __name__ == "__main__":
    main()
