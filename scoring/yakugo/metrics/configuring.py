"""From what a user says of metrics to the metrics that a scorer measures with."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from yakugo.messages import InputError
from yakugo.metrics.batched import Batched
from yakugo.metrics.catalog import FILTERED, METRICS, metric_key

LONGEST_NAME = 40
_NAME = r"[A-Za-z][A-Za-z0-9]*([_.-][A-Za-z0-9]+)*\+*"
_OTHER_COLUMNS = (
    rf"({FILTERED}|negated_|human_|near_miss|without_|rank_).*|.*_(low|high|span)|affiliation"
    "|baseline|causes|cluster|count|disqualification|domains?|example|failures|shortest_reference"
    "|flagged_for_pasting|human|id|intervals?|method|name|outside_resources|output|own|phase|ranks?"
    "|sentences|signature|status|system|team|terms|track|upload|uploaded_a[st]|warnings"
)
"""Keys that stand beside the metrics' in a table or in JSON."""


def outside_key(name: str, taken: Iterable[str] = ()) -> str:
    """The key of a new outside metric. It becomes part of file names, addresses and signatures."""
    key = name.strip().replace("-", "_")
    if len(key) > LONGEST_NAME or not re.fullmatch(_NAME, key):
        raise InputError(
            "“{name}” cannot name a metric. Use up to {most} letters, digits, dots and hyphens,"
            " starting with a letter, such as COMET-22.",
            name=name,
            most=LONGEST_NAME,
        )
    lower = key.lower()
    if lower in map(str.lower, [*METRICS, *taken]) or re.fullmatch(_OTHER_COLUMNS, lower):
        raise InputError(
            "“{name}” already names a metric or a column. Choose another name.", name=name
        )
    return key


def configured_metrics(
    commands: Mapping[str, str], options: Mapping[str, Mapping[str, Any]]
) -> list[Batched]:
    """A metric for each command, and each built-in one that has options. Both go by name."""
    configured: dict[str, Batched] = {}
    for name, command in commands.items():
        from yakugo.metrics.command import Command  # Others need not import subprocess.

        key = outside_key(name, configured)
        if not (isinstance(command, str) and command.strip()):
            raise InputError("Give the command of {metric} as one line of text.", metric=name)
        configured[key] = Command(key, command)
    for name, values in options.items():
        key = metric_key(name, configured).removeprefix(FILTERED)
        metric = configured.get(key) or METRICS[key]
        if not isinstance(metric, Batched):
            raise InputError("{metric} has no options.", metric=name)
        configured[key] = metric.configured(values)
    return list(configured.values())
