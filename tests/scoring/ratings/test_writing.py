import csv

import pytest

from yakugo.messages import InputError
from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings
from yakugo.ratings.scale import Scale
from yakugo.ratings.writing import appraise_csv, ratings_csv

NAMES = ["A+B", "=SUM(1)", "<b>", "50%_x", 'a "b", c;\td']
ROWS = [
    *(Rating("@a", name, 1, "output", 80, 1, 10, 20) for name in NAMES),
    Rating("@a", "A+B", 2, "output", 30.5, 2, 20, 30),
    Rating("@a", "A+B", 2, "output", 40, 3, 30, 40),
    Rating("@a", "A+B", 2, "degraded", 0, 4, 40, 50),
    Rating("@a", "A+B", 2, "reference", 100, 5, 50, 60),
]


@pytest.mark.parametrize("write", [ratings_csv, appraise_csv])
def test_an_export_ranks_as_the_original_does_and_holds_no_formula(write):
    ratings = Ratings.of(ROWS, "en-ja")
    text = write(ratings)
    assert rank(parse_ratings([("export", text.encode())])).systems == rank(ratings).systems
    assert not any(cell[0] in "=@" for row in csv.reader(text.splitlines()) for cell in row)


def test_the_two_layouts():
    ratings = Ratings.of([Rating("a", "A", 3, "repeat", 70, 9, 1.5, 2.5)], "en-ja")
    header = "annotator,system,segment,kind,score,id,pair\n"
    assert ratings_csv(ratings) == header + "a,A,3,repeat,70,9,en-ja\n"
    assert appraise_csv(ratings) == "a,A,3,CHK,eng,jpn,70,1.5,2.5\n"
    assert ratings_csv(Ratings.of([])) == header
    assert appraise_csv(Ratings.of([], "en-ja")) == ""


def test_appraises_format_needs_the_languages():
    with pytest.raises(InputError, match="language pair"):
        appraise_csv(Ratings.of(ROWS))


def test_contrastive_screens_read_back_whole():
    screens = [
        [(["A", "B"], "output", 80), (["C"], "output", 80)],
        [(["D"], "output", 30), (["C"], "repeat", 75)],
        [(["D"], "degraded", 10), (["C"], "repeat", 70)],
        [(["D"], "degraded", 20), (["A", "B"], "repeat", 85)],
    ]
    rows = [
        Rating("a", system, 1, kind, score, f"{time}-{side}", time, time + 1)
        for time, screen in enumerate(screens)
        for side, (systems, kind, score) in enumerate(screen)
        for system in systems
    ]
    ratings = Ratings.of(rows, "en-ja")
    again = parse_ratings([("export", appraise_csv(ratings).encode())])
    assert (len(again), again.warnings) == (10, [])
    assert rank(again).systems == rank(ratings).systems


def test_our_format_keeps_batches_and_the_scale():
    errors = Scale("Errors", 0, None, lower_is_better=True)
    rows = [Rating("a", "Good", n, "output", n, batch=1) for n in range(5)]
    rows += [Rating("a", "Bad", n, "output", 200 + n, batch=2) for n in range(5)]
    ratings = Ratings.of(rows, "en-ja", errors)
    again = parse_ratings([("export", ratings_csv(ratings).encode())])
    assert (again.scale, again.batch.present()) == (errors, ["1", "2"])
    assert [(s.name, s.wins) for s in rank(again).systems] == [("Good", 1), ("Bad", 0)]
    with pytest.raises(InputError, match="only scores from 0 to 100"):
        appraise_csv(ratings)
