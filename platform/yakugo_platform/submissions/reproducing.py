"""The command that gives a stored score again."""

import shlex
from collections.abc import Callable, Iterator
from pathlib import PurePath

from yakugo.metrics.catalog import METRICS, default_metrics, metric_name, unfiltered_key
from yakugo.terms import LITERAL
from yakugo_platform.tasks.downloads import (
    DOCUMENTS,
    GLOSSARIES,
    LISTS,
    PAIRS,
    SOURCE,
    file_names,
)
from yakugo_platform.tasks.models import TestSet, Track
from yakugo_platform.tasks.outside import is_computed, record_of


def score_command(test_set: TestSet, *outputs: str, path: Callable[[str], str] = str) -> str:
    """`path` says where each of the test set's files is, from the site's name for it."""
    files = [word for option, name in _files(test_set) for word in (option, path(name))]
    return shlex.join(["yakugo", "score", *outputs, *files, *_settings(test_set.track)])


def _files(test_set: TestSet) -> Iterator[tuple[str, str]]:
    names = file_names(test_set)
    scored = names.of_scored_terms
    needs_sources = any(METRICS[key].reads_sources for key in _local_keys(test_set.track))
    yield from (("--ref", name) for name in names.references)
    glossary = next((scored[name] for name in GLOSSARIES if name in scored), None)
    if glossary:
        yield "--glossary", glossary
    else:
        yield "--terms", scored[PAIRS if needs_sources and PAIRS in scored else LISTS]
    if glossary or needs_sources:
        yield "--src", SOURCE
    if DOCUMENTS in names.for_teams:
        yield "--documents", DOCUMENTS


def _settings(track: Track) -> list[str]:
    words = ["--lang", track.target_language]
    if track.tokenize:
        words += ["--tokenize", track.tokenize]
    if track.case_sensitive:
        words.append("--case-sensitive")
    if track.whole_words:
        words.append("--whole-words")
    if track.match != LITERAL:
        words += ["--match", track.match]
    defaults = default_metrics()
    keys = _local_keys(track)
    for key in keys:
        if key not in (*defaults, track.official_metric):
            words += ["--metric", metric_name(key)]
    if track.official_metric in keys and track.official_metric != defaults[0]:
        words += ["--rank-by", metric_name(track.official_metric)]
    return words + [
        word
        for key in dict.fromkeys(map(unfiltered_key, keys))
        for word in _configuring(track, key)
    ]


def _local_keys(track: Track) -> list[str]:
    """Nobody else can run the operator's commands, so only an official one gets a place."""
    official = unfiltered_key(track.official_metric)
    return [
        key
        for key in track.metric_keys
        if unfiltered_key(key) in METRICS
        or (unfiltered_key(key) == official and is_computed(track, key))
    ]


def _configuring(track: Track, key: str) -> Iterator[str]:
    """A command's text and the server's folders are the operator's secret."""
    name = metric_name(key)
    if key not in METRICS:
        yield from ("--metric-command", f"{name}=COMMAND")
    for option, value in record_of(track, key)["options"].items():
        shown = PurePath(value).name if str(value).startswith(("/", "~")) else value
        yield from ("--metric-option", f"{name}.{option}={shown}")
