"""The same text as 600 sentences and as three documents, which may cost at most twice as much.

Run: python -m benchmarks.documents [library] [site]

Times are processor time. Pages and jobs go through Django without a socket.
"""

import logging
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import yakugo
from benchmarks.common import data_folder, open_here
from yakugo.diagnosis.failures import Diagnosis, marked
from yakugo.diagnosis.pasting import PastingCheck
from yakugo.formats import given
from yakugo.formats.files import read_lines
from yakugo.languages import is_unspaced
from yakugo.metrics.catalog import WAT_METRICS

SENTENCES, DOCUMENTS, MOST_RATIO = 600, 3, 2
TRACKS = ("en-ja", "ja-en")

Actions = dict[str, Callable[[], object]]


class Text(NamedTuple):
    pair: str
    sources: list[str]
    reference: list[str]
    terms: list[list[str]]
    outputs: list[list[str]]


def sentences_of(pair: str) -> Text:
    folder = data_folder() / "wmt21" / pair
    files = {"source": folder / "source.txt", "references": folder / "reference.txt"}
    data = given.read_test_set(yakugo.TermRule(pair[3:]), terms=folder / "terms.dic", **files)
    outputs = [read_lines(path)[:SENTENCES] for path in sorted(folder.glob("systems/*"))[:2]]
    lists = (data.sources or [], data.references[0], data.terms)
    return Text(pair, *(each[:SENTENCES] for each in lists), outputs)


def as_documents(text: Text) -> Text:
    size = SENTENCES // DOCUMENTS
    runs = [slice(start, start + size) for start in range(0, SENTENCES, size)]

    def joined(lines: list[str], language: str = text.pair[3:]) -> list[str]:
        return [("" if is_unspaced(language) else " ").join(lines[run]) for run in runs]

    terms = [[term for terms in text.terms[run] for term in terms] for run in runs]
    sources, outputs = joined(text.sources, text.pair[:2]), list(map(joined, text.outputs))
    return Text(text.pair, sources, joined(text.reference), terms, outputs)


def in_library(text: Text) -> Actions:
    language, lines = text.pair[3:], text.outputs[0]
    rule, test_set = yakugo.TermRule(language), ([text.reference], text.terms, language)

    return {
        "`yakugo.score`": lambda: yakugo.score({"a": lines}, *test_set),
        "The same, with all of WAT's metrics": (
            lambda: yakugo.score({"a": lines}, *test_set, metrics=WAT_METRICS)
        ),
        "Diagnosis": lambda: Diagnosis(lines, text.terms, rule),
        "Diagnosis, with mended lines": lambda: Diagnosis(lines, text.terms, rule).mended(),
        "Marking": lambda: [marked(*each, rule) for each in zip(lines, text.terms, strict=True)],
        "Pasting check": lambda: PastingCheck(text.reference, text.terms, rule).inspect(lines),
    }


def on_site(text: Text) -> Actions:
    from django.core.cache import caches
    from django.test import Client

    from tests.platform.world import attachment, join, run_jobs, scored_entry
    from yakugo_platform.organising.test_data import set_texts
    from yakugo_platform.submissions.jobs import score_again
    from yakugo_platform.tasks.models import Task, Texts

    name, (source, target) = f"{text.pair}-{len(text.sources)}", text.pair.split("-")
    task = Task.objects.create(slug=name, title=name)
    track = task.tracks.create(slug=text.pair, source_language=source, target_language=target)
    texts = Texts(sources=text.sources, references=[text.reference], terms=text.terms)
    test_set = set_texts(track, task.phases.create(), texts, None)
    user, client = join(task, name, name), Client(SERVER_NAME="localhost")
    task.organisers.add(user)
    client.force_login(user)
    a, b = (scored_entry(user, test_set, lines) for lines in text.outputs)

    def visit(address: str, **form: object) -> None:
        for cache in caches.all():
            cache.clear()
        reply = client.post(address, form, follow=True) if form else client.get(address)
        assert reply.status_code == 200, address

    compare = f"{test_set.url('comparison:compare')}&a={a.pk}&b={b.pk}&view="
    upload = test_set.url("submissions:upload")
    return {
        "Scoring two entries again, all jobs": lambda: (score_again(test_set), run_jobs()),
        "An entry's page": lambda: visit(a.get_absolute_url()),
        "Checking a file": lambda: visit(upload, file=attachment(text.outputs[0]), check="1"),
        **{
            f"Comparing {view}": lambda view=view: visit(compare + view)
            for view in ("scores", "terms", "sentences", "ngrams")
        },
    }


def least_seconds(action: Callable[[], object], rounds: int = 5) -> float:
    times = []
    for _ in range(rounds):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return min(times)


def compare(actions_of: Callable[[Text], Actions], pair: str) -> Iterator[bool]:
    text = sentences_of(pair)
    by_sentence, by_document = actions_of(text), actions_of(as_documents(text))
    for name in by_sentence:
        short, long = least_seconds(by_sentence[name]), least_seconds(by_document[name])
        print(f"| {name} | {pair} | {1000 * short:.1f} | {1000 * long:.1f} | {long / short:.1f} |")
        yield long <= MOST_RATIO * short


def main() -> None:
    parts = {"library": in_library, "site": on_site}
    chosen = [parts[name] for name in sys.argv[1:] or parts]
    logging.disable(logging.WARNING)
    print("| Milliseconds | Track | Sentences | Documents | Ratio |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        if on_site in chosen:
            open_here(Path(scratch, "home"), YAKUGO_TEST_DATA=str(data_folder().resolve()))
        reached = [ok for part in chosen for pair in TRACKS for ok in compare(part, pair)]
    sys.exit(not all(reached))


if __name__ == "__main__":
    main()
