import pytest

from yakugo.formats.documents import read_documents
from yakugo.ratings.model import Clue
from yakugo.ratings.placing import gather, place
from yakugo.ratings.reading import read_ratings

SOURCES = ["Rain.", "Snow.", "Yes.", "Yes.", "Fog."]
DOCUMENTS = ["d", "d", "e", "e", "f"]


def placed(*clues, documents=DOCUMENTS):
    clues = [Clue(*(*clue.split("|"), "", "")[:3]) for clue in clues]
    evidence = gather([clue.segment for clue in clues], clues, [SOURCES])
    return list(place(evidence, len(SOURCES), documents).values())


@pytest.mark.parametrize(
    ("clues", "lines"),
    [
        (["1", "5"], [1, 5]),
        (["0", "2"], [1, 3]),
        (["1", "3"], []),
        (["0", "5"], []),
        (["first"], []),
        (["2|e", "3|e"], [3, 4]),
        (["3|e", "4|e"], [3, 4]),
        (["1|d"], []),
        (["0|e"], []),
        (["2|renamed", "3|renamed"], [3, 4]),
        (["d:0|d", "e:0|e", "e:1|e"], [1, 3, 4]),
        (["d:1|d", "e:2|e"], [1, 4]),
        (["1||Snow.", "3||Yes."], [2, 4]),
        (["x||Fog.", "y||Rain.", "z||Yes."], [5, 1]),
        (["5||Rain."], [1]),
    ],
)
def test_a_line_is_known_only_where_the_evidence_leaves_one_reading(clues, lines):
    assert placed(*clues) == lines


def test_wmt24s_items_count_from_zero_which_only_its_documents_tell(data):
    ratings = read_ratings(*(data / "wmt24/en-ja/ratings").iterdir())
    documents = [name for _, name in read_documents(data / "wmt24/en-ja/documents.tsv")]
    evidence = gather(ratings.segment.take(ratings.counted).present(), ratings.clues, [])
    lines = place(evidence, 998, documents)
    assert len(lines) == 634
    assert all(line == int(segment) + 1 for segment, line in lines.items())
    assert place(evidence, 998, None) == {}
