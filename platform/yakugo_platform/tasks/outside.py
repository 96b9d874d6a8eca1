"""A track's outside and learned metrics: what the operator lists, and what the track keeps.

A track keeps a record of each, so that its scores stand whatever becomes of the operator's list.
"""

import tomllib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypedDict

from django.conf import settings

from yakugo.formats.files import decode, read_bytes
from yakugo.messages import InputError, naming
from yakugo.metrics.batched import Batched
from yakugo.metrics.catalog import METRICS, unfiltered_key
from yakugo.metrics.configuring import configured_metrics
from yakugo.metrics.outside import Outside
from yakugo_platform.tasks.models import Track

LIST_NAME = "metrics.toml"
UPLOADED = "uploaded"
_NOT_KEPT = ("command", "timeout", "version")


class Record(TypedDict):
    origin: str
    """A command's digest, or `UPLOADED`. A built-in metric has none."""
    options: dict[str, Any]


BUILT_IN = Record(origin="", options={})


class Listed(NamedTuple):
    metric: Batched
    record: Record


def listed_metrics() -> dict[str, Listed]:
    """The operator's commands, and options for built-in metrics. An edit counts at once."""
    path = settings.HOME / LIST_NAME
    if not path.exists():
        return {}
    try:
        with naming(path):
            tables = tomllib.loads(decode(read_bytes(path)))
        return {each.metric.key: each for each in _listed(tables)}
    except (InputError, tomllib.TOMLDecodeError) as error:
        raise InputError(
            "The site's operator must mend {file}: {cause}",
            file=LIST_NAME,
            cause=str(getattr(error, "message", error)),
        ) from error


def _listed(tables: dict[str, Any]) -> Iterable[Listed]:
    commands, options = {}, {}
    for name, table in tables.items():
        if not isinstance(table, dict) or any(isinstance(v, dict | list) for v in table.values()):
            raise InputError(
                "“{name}” must be a table of texts and numbers. Put a name with a dot in quotes.",
                name=name,
            )
        options[name] = {option: value for option, value in table.items() if option != "command"}
        if "command" in table or name.lower().replace("-", "_") not in METRICS:
            commands[name] = table.get("command", "")
    kept = {
        name.lower().replace("-", "_"): {k: v for k, v in table.items() if k not in _NOT_KEPT}
        for name, table in tables.items()
    }
    for metric in configured_metrics(commands, options):
        origin = metric.origin if isinstance(metric, Outside) else ""
        yield Listed(metric, Record(origin=origin, options=kept[metric.key.lower()]))


def offered_records() -> dict[str, Record]:
    """For pages, which a mistake in the operator's list must not take down."""
    with suppress(InputError):
        return {key: each.record for key, each in listed_metrics().items()}
    return {}


def outside_keys(tracks: Iterable[Track]) -> list[str]:
    """Those that are listed, and those that these tracks have had."""
    keys = [*offered_records(), *(key for track in tracks for key in track.outside)]
    return [key for key in dict.fromkeys(keys) if key not in METRICS]


def batched_keys(track: Track) -> list[str]:
    keys = dict.fromkeys(map(unfiltered_key, track.metric_keys))
    return [key for key in keys if METRICS[key].is_batched]


def record_of(track: Track, key: str) -> Record:
    return track.outside.get(unfiltered_key(key), BUILT_IN)


def is_uploaded(track: Track, key: str) -> bool:
    return record_of(track, key)["origin"] == UPLOADED


def is_computed(track: Track, key: str) -> bool:
    """Whether the site runs a model or a command for it."""
    return METRICS[key].is_batched and not is_uploaded(track, key)


def complete_records(track: Track) -> None:
    """Give the track, unsaved, a record of each metric that it newly reports."""
    if new := [key for key in batched_keys(track) if key not in track.outside]:
        offered = offered_records()
        for key in new:
            if key not in offered and key not in METRICS:
                raise not_offered(key)
        track.outside = track.outside | {key: offered[key] for key in new if key in offered}


def changed_records(track: Track) -> dict[str, Record]:
    """A command that is no longer listed has not changed: its scores stay."""
    listed = {key: each.record for key, each in listed_metrics().items()}
    present = dict.fromkeys(METRICS, BUILT_IN) | listed
    keys = (key for key in batched_keys(track) if key in present and is_computed(track, key))
    return {key: present[key] for key in keys if present[key] != record_of(track, key)}


def recorded_metrics(track: Track) -> list[Batched]:
    """They sign and sum up scores as the real ones do, but none of them holds a command."""
    metrics = []
    for key in batched_keys(track):
        record = record_of(track, key)
        metric: Any = METRICS[key] if key in METRICS else Outside(key, record["origin"])
        metrics.append(metric.configured(record["options"]))
    return metrics


def runnable(metric: Batched) -> Batched:
    """The real one of a recorded metric."""
    if not isinstance(metric, Outside):
        return metric
    listed = listed_metrics().get(metric.key)
    if not listed or listed.record["origin"] != metric.origin:
        raise not_offered(metric.key)
    return listed.metric


def not_offered(key: str) -> InputError:
    return InputError("The site's operator does not offer {metric}.", metric=METRICS[key].title)
