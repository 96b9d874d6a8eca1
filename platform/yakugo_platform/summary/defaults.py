"""A layout for tracks of which the organisers have said nothing, or only a part."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext, gettext_lazy, override

from yakugo.formats.contents import NO_TERMS, PROPER, RANDOM
from yakugo.metrics.catalog import METRICS
from yakugo_platform.summary.layout import Group, Layout
from yakugo_platform.tasks.models import Track
from yakugo_platform.web.metrics import metric_title

CONDITION_TITLES = {
    PROPER: gettext_lazy("Proper terms"),
    RANDOM: gettext_lazy("Random terms"),
    Track.Condition.OTHER: gettext_lazy("Other terms"),
    NO_TERMS: gettext_lazy("No terms"),
}


def standard_names() -> dict[str, str]:
    """The default groups' names, from English, in which they are stored, to the page's language."""
    titles = [*CONDITION_TITLES.values(), gettext_lazy("All tracks")]
    with override("en"):
        stored = list(map(str, titles))
    return dict(zip(stored, map(str, titles), strict=True))


def completed(chosen: Layout | None, tracks: Sequence[Track]) -> Layout:
    """With its defaults, and with no other tracks than these. There must be at least one."""
    chosen = chosen or Layout()
    taken = {group.name for group in chosen.groups}
    titles = {name: title for name, title in standard_names().items() if title not in taken}
    order_by = titles.get(chosen.order_by, chosen.order_by)
    groups = [
        Group(name=titles.get(group.name, group.name), tracks=slugs)
        for group in chosen.groups
        if (slugs := [track.slug for track in tracks if track.slug in group.tracks])
    ] or _groups(tracks)
    ordering = next((group for group in groups if group.name == order_by), groups[0])
    ordered = [track for track in tracks if track.slug in ordering.tracks]
    officials = [track.official_metric for track in ordered]
    shared = [key for key in officials if all(key in track.metric_keys for track in ordered)]
    reported = [key for key in chosen.metrics if any(key in t.metric_keys for t in tracks)]
    return Layout(
        groups=groups,
        metrics=list(dict.fromkeys(reported or (key for t in tracks for key in _metrics(t)))),
        order_by=ordering.name,
        weights=dict(sorted(chosen.weights.items())) or dict.fromkeys(shared[:1], 1.0),
    )


def _metrics(track: Track) -> tuple[str, ...]:
    """The official one, and one of the other kind: of the terms, or of the whole text."""
    quick = (METRICS[key] for key in track.metric_keys if not METRICS[key].is_slow)
    others = [m.key for m in quick if m.can_rank and m.needs_terms != track.official.needs_terms]
    return track.official_metric, *others[:1]


def _groups(tracks: Sequence[Track]) -> list[Group]:
    """One for each condition. Tracks that are scored in different ways share no mean."""
    kinds = defaultdict(list)
    for track in sorted(tracks, key=lambda track: list(CONDITION_TITLES).index(track.condition)):
        kinds[track.condition, _metrics(track)].append(track.slug)
    counts = Counter(condition for condition, _ in kinds)
    groups = []
    for (condition, keys), slugs in kinds.items():
        name = str(CONDITION_TITLES[condition]) if len(counts) > 1 else ""
        if counts[condition] > 1:
            titles = ", ".join(map(metric_title, keys))
            name = f"{name} ({titles})" if name else titles
        groups.append(Group(name=name or gettext("All tracks"), tracks=slugs))
    return groups
