"""A revision, from HTTP request to reply through a real worker, against the search alone.

python -m benchmarks.revising [SENTENCES] [--services]

On kyoto/test, a team replaces a word of each first translation with three of the reference's.
`--services` starts PostgreSQL and Redis for it. The target is at most 1.5 times the search.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from statistics import mean, median, quantiles
from typing import Any

import httpx

from benchmarks.common import data_folder, open_here, seconds_until_idle
from tests.live import DEMO, wait_for
from tests.services import Postgres, Redis
from yakugo.formats.files import read_lines
from yakugo.formats.term_files import read_terms
from yakugo_baselines.revising import Correction, Draft, words

TARGET = 1.5
CSRF = "a" * 32


def team_session(corrections: list[Correction]) -> str:
    """A member of a team whose memory is full, since each reply looks through it."""
    from django.test import Client

    from yakugo_platform.accounts.models import User
    from yakugo_platform.organising.task_folder import import_task
    from yakugo_platform.revising.memory import MOST_CORRECTIONS, Memory
    from yakugo_platform.teams.forming import add_member, create_team

    task, member = import_task(DEMO).task, User.objects.create_user("member")
    team = create_team(task, "Timed", None, status="approved")
    add_member(team, member)
    memory = Memory.of_team(team, task.tracks.get(slug="ja-en"))
    for correction in corrections[:MOST_CORRECTIONS]:
        memory.keep(correction)
    client = Client()
    client.force_login(member)
    return client.cookies["sessionid"].value


def timed(action: Callable[..., Any], *arguments: Any, **named: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = action(*arguments, **named)
    return time.perf_counter() - start, result


def compare(client: httpx.Client, sentences: list[tuple[str, str, list[str]]]) -> float:
    """Each revision is made both ways in turn, and must come out the same."""
    from yakugo_baselines import Translator
    from yakugo_baselines.revising.reviser import Reviser

    def step(action: str, **fields: object) -> dict[str, Any]:
        fields |= {"action": action, "baseline": "leca+dba kyoto"}
        return dict(client.post("/tasks/demo/try/ja-en/steps/", data=fields).json())

    reviser = Reviser(Translator("ja-en"))
    reviser.warm_up()
    wait_for(lambda: "obstacle" not in step("load"), pause=0.5)
    times: dict[str, list[float]] = {"search": [], "revision": [], "alternatives": [], "empty": []}
    for source, reference, terms in sentences:
        # Both sides translate it first, and so have the tables of its terms.
        fields: dict[str, object] = {"source": source, "terms": "\n".join(terms)}
        step("start", **fields)
        draft = reviser.revise(source, Draft("en"), terms).draft
        spans, wanted = words(draft.text, "en"), reference.split()
        start, end = spans[len(spans) // 2]
        phrase = " ".join(wanted[len(wanted) // 2 :][:3])
        fields |= {"start": start, "end": end, "draft": json.dumps(draft.to_json())}
        alone, found = timed(reviser.revise, source, draft.replace(start, end, phrase), terms)
        through, reply = timed(step, "replace", **fields, phrase=phrase)
        assert reply["revised"]["draft"] == found.draft.to_json(), reply
        times["search"].append(alone)
        times["revision"].append(through)
        times["alternatives"].append(timed(step, "alternatives", **fields)[0])
        times["empty"].append(timed(step, "load")[0])
    print("| Milliseconds | Mean | Median | 95th percentile |\n|---|--:|--:|--:|")
    for name, label in {
        "search": "The search alone",
        "revision": "A revision, by HTTP",
        "alternatives": "Alternatives, by HTTP",
        "empty": "To the worker and back, with no search",
    }.items():
        figures = mean(times[name]), median(times[name]), quantiles(times[name], n=20)[-1]
        print(f"| {label} |", *(f"{1000 * each:.1f} |" for each in figures))
    return mean(times["revision"]) / mean(times["search"])


def main() -> None:
    count = next((int(word) for word in sys.argv[1:] if word.isdecimal()), 100)
    folder = data_folder() / "kyoto/test/ja-en"
    sources, references = read_lines(folder / "source.txt"), read_lines(folder / "reference.txt")
    terms, _ = read_terms(folder / "terms.dic", "en", len(sources))
    sentences = list(zip(sources, references, terms, strict=True))
    os.environ["OMP_NUM_THREADS"] = "1"  # As the worker has it.
    with ExitStack() as stack:
        settings = {"YAKUGO_REVISIONS_PER_MINUTE": "1000000"}
        if "--services" in sys.argv:
            settings["DATABASE_URL"] = stack.enter_context(Postgres.running()).new_database()
            settings["REDIS_URL"] = stack.enter_context(Redis.running()).url()
        site = open_here(stack.enter_context(tempfile.TemporaryDirectory()), **settings)
        session = team_session([Correction(one[:4], other[:9]) for one, other, _ in sentences])
        stack.enter_context(site.serving())
        seconds_until_idle()
        cookies = {"sessionid": session, "csrftoken": CSRF}
        options = {"cookies": cookies, "headers": {"X-CSRFToken": CSRF}, "timeout": 60}
        client = stack.enter_context(httpx.Client(base_url=site.url, trust_env=False, **options))
        ratio = compare(client, sentences[:count])
    print(f"\nA revision takes {ratio:.2f} times the search (target: at most {TARGET}).")
    sys.exit(ratio > TARGET)


if __name__ == "__main__":
    main()
