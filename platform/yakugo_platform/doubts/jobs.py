from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain

from yakugo.messages import InputError, Progress
from yakugo.post_edits.measuring import OK
from yakugo_learned.estimation.head import Head
from yakugo_learned.estimation.results import Estimate
from yakugo_platform.doubts.estimating import QUEUE, estimator_of, giving_way, scores_of
from yakugo_platform.doubts.models import Guess
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.tasks.texts import given_terms, texts_of

SHOWN = 10


def _describe(ids: Collection[int]) -> Iterator[Subject]:
    found = Guess.objects.filter(pk__in=ids).defer("lines", "sentences")
    for guess in found.select_related("team__task"):
        yield Subject(guess.pk, guess.team.name, task=guess.team.task, even_if_frozen=True)


@job("guess", QUEUE, describe=_describe)
def make_guess(guess_id: int, progress: Progress) -> None:
    stored = Guess.objects.filter(pk=guess_id, sentences__isnull=True)
    if not (guess := stored.select_related("test_set__track__task").first()):
        return
    track, sources = guess.test_set.track, texts_of(guess.test_set).sources
    if len(sources) != len(guess.lines):
        raise InputError("The test set was changed after this file was checked.")
    # Never a task's own head, which has learnt from references and unreleased ratings.
    head = Head.load()
    # The check itself names the empty lines.
    pairs = {n: pair for n, pair in enumerate(zip(sources, guess.lines, strict=True), 1) if pair[1]}
    report = giving_way(make_guess, guess_id, progress)
    scores = scores_of(track, head, list(pairs.values()), report)
    worst = [line for _, line in sorted(zip(scores, pairs, strict=True))[:SHOWN]]
    given, outputs = ([pairs[line][side] for line in worst] for side in (0, 1))
    estimates = estimator_of(head).estimate(given, outputs, track.pair)
    terms, sentences = given_terms(guess.test_set).lists, []
    for line, estimate in zip(worst, estimates, strict=True):
        source, output = pairs[line]
        spans = _sparing(estimate, track.rule.places(terms[line - 1], output)).bad_spans
        sentences.append({"line": line, "source": source, "output": output, "spans": spans})
    stored.update(sentences=sentences, lines=None)


def _sparing(estimate: Estimate, terms: Mapping[str, Sequence[tuple[int, int]]]) -> Estimate:
    """The estimator doubts rare names, but a team that changed a required one would lose by it."""
    places = list(chain(*terms.values()))
    words = [
        word._replace(tag=OK) if any(a < word.end and word.start < b for a, b in places) else word
        for word in estimate.words
    ]
    return estimate._replace(words=words)
