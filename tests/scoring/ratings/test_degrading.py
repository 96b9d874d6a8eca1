import re
from random import Random

import pytest

from yakugo.ratings.degrading import degrade


@pytest.mark.parametrize(
    ("length", "changed"),
    [(1, 1), (2, 2), (5, 2), (6, 3), (8, 3), (9, 4), (15, 4), (16, 5), (20, 5), (21, 6), (90, 6)],
)
def test_the_span_grows_with_the_sentence(length, changed):
    words = degrade("good " * length, ["too short", "bad " * 30], "en", Random(0)).text.split()
    assert len(words) == length
    assert "good " + "bad " * changed + "good" in " ".join(words) or length < changed + 2
    assert length - words.count("good") == changed


@pytest.mark.parametrize(("length", "changed"), [(1, 1), (3, 3), (10, 8), (40, 12)])
def test_japanese_loses_twice_as_many_characters(length, changed):
    copy = degrade("良" * length, ["悪" * 30], "ja", Random(0)).text
    assert (len(copy), copy.count("悪" * changed), copy.count("悪")) == (length, 1, changed)


@pytest.mark.parametrize(
    ("language", "clusters"),
    [
        ("th", ["น้ำ", "เกี้", "ไม่", "กา", "ที่"]),
        ("lo", ["ເກົ້າ", "ນ້ຳ", "ໄປ"]),
        ("km", ["ខ្ញុំ", "ស្រា", "ខ្មែ"]),
        ("my", ["မြ", "န္တ", "ကျော်", "စာ"]),
        ("zh-TW", ["👨‍👩‍👧", "🇹🇼", "👍🏽", "葛\U000e0100"]),
        ("hi", ["क्षत्रिय ", "हिन्दी ", "👨‍👩‍👧 "]),
        ("ar", ["مَدْرَسَة ", "كِتَاب ", "قَلَم "]),
    ],
)
def test_no_cluster_is_cut(language, clusters):
    random = Random(0)
    for _ in range(30):
        text, donor = ("".join(random.choices(clusters, k=30)).strip() for _ in range(2))
        copy = degrade(text, ["", donor], language, random).text
        assert copy != text
        assert re.fullmatch(f"({'|'.join(map(str.strip, clusters))}| )+", copy)


@pytest.mark.parametrize(
    ("text", "donors"), [("", ["a b"]), ("a b", []), ("a b", [""]), ("a a a", ["a a a a"])]
)
def test_a_copy_that_would_be_no_worse_is_not_made(text, donors):
    assert degrade(text, donors, "en", Random(0)) is None
