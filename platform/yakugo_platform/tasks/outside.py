"""A track's outside and learned metrics: what the operator lists, and what the track keeps.

A track keeps a record of each, so that its scores stand whatever becomes of the operator's list.
"""

import tomllib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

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
    """A command's digest, a built-in metric's signature, or `UPLOADED`."""
    options: dict[str, Any]
    floor: NotRequired[float]
    """What the exact-match filter gives in place of uploaded scores."""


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


def listed_keys() -> list[str]:
    """For pages, which a mistake in the operator's list must not take down."""
    with suppress(InputError):
        return list(listed_metrics())
    return []


def outside_keys(tracks: Iterable[Track]) -> list[str]:
    """Those that are listed, and those that these tracks have had."""
    keys = [*listed_keys(), *(key for track in tracks for key in track.outside)]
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


def offered_metrics(track: Track) -> dict[str, Listed]:
    """Those of its models and commands that can be run, as they are now."""
    listed, offered = listed_metrics(), {}
    for key in (key for key in batched_keys(track) if is_computed(track, key)):
        if key in METRICS:
            metric, record = listed.get(key) or (cast(Batched, METRICS[key]), BUILT_IN)
            with suppress(InputError):  # Its model's folder is gone.
                offered[key] = Listed(metric, record | {"origin": metric.settings(track.rule)})
        elif key in listed:
            offered[key] = listed[key]
    return offered


def complete_records(track: Track) -> None:
    """Give the track, unsaved, a record of each metric that it newly reports."""
    if new := [key for key in batched_keys(track) if key not in track.outside]:
        offered = offered_metrics(track)
        for key in sorted(new - offered.keys()):
            raise _not_offered(key)
        track.outside = track.outside | {key: offered[key].record for key in new}


def changed_records(track: Track) -> dict[str, Record]:
    """A metric that is no longer offered has not changed: its scores stay."""
    present = {key: each.record for key, each in offered_metrics(track).items()}
    return {key: record for key, record in present.items() if record != record_of(track, key)}


def recorded_metrics(track: Track) -> list[Batched]:
    """They sign and sum up scores as the real ones do, with no command or model at hand."""
    return [_recorded(key, record_of(track, key)) for key in batched_keys(track)]


def _recorded(key: str, record: Record) -> Batched:
    if key in METRICS:
        metric = cast(Batched, METRICS[key]).configured(record["options"])
        metric.signature = record["origin"]
        return metric
    outside = Outside(key, record["origin"]).configured(record["options"])
    outside.found_floor = record.get("floor", 0)
    return outside


def runnable(track: Track, key: str) -> Batched:
    """The real one of a recorded metric."""
    offered = offered_metrics(track).get(key)
    if not offered or offered.record["origin"] != record_of(track, key)["origin"]:
        raise _not_offered(key)
    return offered.metric


def _not_offered(key: str) -> InputError:
    return InputError("The site's operator does not offer {metric}.", metric=METRICS[key].title)
