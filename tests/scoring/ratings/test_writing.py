import csv

import pytest

from yakugo.messages import InputError
from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings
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
