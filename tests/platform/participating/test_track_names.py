import pytest

from yakugo_platform.participating.track_names import tracks_named
from yakugo_platform.tasks.models import Track

WMT = [
    (f"en-{target}{suffix}", "en", target, condition)
    for target in ("de", "ru")
    for suffix, condition in (("", "proper"), ("-random", "random"), ("-noterm", "noterm"))
]
OTHERS = [
    ("ja-en", "ja", "en", "proper"),
    ("en-ja", "en", "ja", "proper"),
    ("taiwan", "en", "zh-TW", "proper"),
    ("mainland", "en", "zh-CN", "proper"),
    ("enpl-medicine", "en", "pl", "proper"),
    ("enpl-law", "en", "pl", "proper"),
    ("enpl-law-blind", "en", "pl", "noterm"),
]
TRACKS = [
    Track(pk=pk, slug=slug, source_language=source, target_language=target, condition=condition)
    for pk, (slug, source, target, condition) in enumerate(WMT + OTHERS, 1)
]


@pytest.mark.parametrize(
    ("name", "slugs"),
    [
        ("Arashi.ende.proper.jsonl", "en-de"),
        ("gpt-4.1-nano.enru.noterm.jsonl", "en-ru-noterm"),
        ("Big_MT.EN-DE.Random.txt", "en-de-random"),
        ("no_terms.eng2rus.txt", "en-ru-noterm"),
        ("English to German, no terms.txt", "en-de-noterm"),
        ("ｅｎｄｅ．ｐｒｏｐｅｒ.txt", "en-de"),
        ("demo.en-de.txt", "en-de"),
        ("en-de-random", "en-de-random"),
        ("Arashi.ende.txt", "en-de en-de-random en-de-noterm"),
        ("random-forest.ende.proper.txt", "en-de en-de-random"),
        ("出力.ja-en.txt", "ja-en"),
        ("big.enja.txt", "en-ja"),
        ("big.en-zh_TW.txt", "taiwan"),
        ("big.enzh.txt", "taiwan mainland"),
        ("mainland.txt", "mainland"),
        ("Arashi.proper.enpl.law.json", "enpl-law"),
        ("Arashi.noterm.enpl.law.json", "enpl-law-blind"),
        ("Arashi.enes.proper.jsonl", ""),
        ("Arashi.deen.proper.jsonl", ""),
        ("Arashi.jaen.random.txt", ""),
    ],
)
def test_a_name_leaves_the_tracks_that_it_can_mean(name, slugs):
    assert [track.slug for track in tracks_named(name, TRACKS)] == slugs.split()


@pytest.mark.parametrize("name", ["output.txt", "best-test.hyp", "run 3 (final).txt", ""])
def test_a_name_may_tell_nothing(name):
    assert tracks_named(name, TRACKS) is None


def test_every_real_name_finds_its_track(data):
    paths = list(data.glob("wmt25/en-??/*/*.jsonl"))
    assert len(paths) == 104
    for path in paths:
        [track] = tracks_named(path.name, TRACKS)
        assert (track.pair, track.condition) == path.parts[-3:-1]
