import csv
import io
from zipfile import ZipFile

import pytest
from django.utils import timezone
from lxml import html

from tests.platform.human.rated import imported, published, settled
from tests.platform.world import GOOD, POOR, SENTENCES, Texts, attachment, change, join, run_jobs
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings
from yakugo.tables import to_csv
from yakugo_platform.access import Viewer
from yakugo_platform.human.rankings.archive import ranking_files
from yakugo_platform.human.rankings.visible import standings_of
from yakugo_platform.organising.test_data import set_texts

KEYS = ("annotator", "system", "segment", "text", "edited", "grade", "seconds", "keystrokes")
ROWS = [
    ("secret-ann", "Arashi", 1, GOOD[0], GOOD[0].replace("Kinkaku-ji", "<b>"), "D", 20, 13),
    ("secret-ann", "Arashi", 2, GOOD[1], GOOD[1], "S", 4, 0),
    ("secret-bo", "Arashi", 3, GOOD[2], GOOD[2].replace("are", "are not"), "D", 12, 8),
    ("secret-ann", "Gion", 1, POOR[0], "Kinkaku-ji was built by a secret shogun.", "C", 50, 40),
    ("secret-bo", "Gion", 2, POOR[1], "The Kamo River flows through the city.", "", 30, 12),
]
POST_EDITS = to_csv(
    (*KEYS, "source"),
    (dict(zip(KEYS, row, strict=True), source=SENTENCES.sources[row[2] - 1]) for row in ROWS),
)
GUARDED = ("edits/", "grades.csv", "grades.svg", "edited-terms.csv")


@pytest.fixture
def edited(organiser, test_set, entries):
    return imported(organiser, test_set, POST_EDITS)


def get(client, evaluation, name="", **query):
    return client.get(evaluation.get_absolute_url() + name, query)


def table(client, evaluation, name):
    return list(csv.reader(get(client, evaluation, name).text.splitlines()))[1:]


def test_systems_are_ranked_by_mean_hter_beside_their_editing_time(desk, organiser, edited):
    page = html.fromstring(get(desk, edited).text)
    heads = [cell.text_content().strip() for cell in page.xpath("//table[@id='ranking']//th")]
    assert heads == ["Rank", "System", "HTER ↓", "Seconds", "Keystrokes", "Wins", "Ratings"]
    first, second = get(desk, edited, "ranking.json").json()["systems"]
    assert first["score"] == pytest.approx((3 / 11 + 0 + 1 / 9) / 3)
    assert (first["seconds"], first["keystrokes"], second["seconds"]) == (12, 7, 40)
    assert "Seconds" in get(desk, edited, "ranking.tex").text

    published(organiser, edited)
    board = desk.get(f"/api/v1/tasks/{edited.task.slug}/tracks/ja-en/leaderboard").json()
    (row,) = (row for row in board["rows"] if row["team"] == "Arashi")
    assert (row["human"], row["human_scale"], row["human_seconds"]) == (first["score"], "HTER", 12)


def test_review_shows_each_edit_and_finds_those_that_hter_understates(desk, edited):
    def cards(**query):
        page = html.fromstring(get(desk, edited, "review/", system="Arashi", **query).text)
        return page.find_class("reviewed")

    worst, _, best = cards()
    assert worst.xpath(".//del/text() | .//ins/text()") == ["Kinkaku-ji", "<b>"]
    assert "Term removed Kinkaku-ji" in worst.text_content()
    assert "Left as it was" in best.text_content()
    assert [card.xpath(".//ins/text()") for card in cards(edits="removed")] == [["<b>"]]
    assert [card.xpath(".//ins/text()") for card in cards(edits="grave")] == [["not"]]


def test_removed_terms_follow_the_test_set_and_grades_are_plotted(desk, edited, test_set):
    terms = table(desk, edited, "edited-terms.csv")
    assert terms[0] == ["", "Kinkaku-ji", "1", "1", "1", "1"]
    assert ["Arashi", "", "3", "1", "0", "0"] in terms
    assert ["Gion", "", "0", "0", "3", "2"] in terms
    assert [row[:2] for row in table(desk, edited, "grades.csv")] == [
        ["S", "1"],
        ["C", "1"],
        ["D", "2"],
    ]
    page = html.fromstring(get(desk, edited, "edits/").text)
    assert page.xpath("//figure//circle/title/text()")[-2:] == ["D, 0.10: 1", "D, 0.25: 1"]

    texts = Texts(
        sources=SENTENCES.sources, references=SENTENCES.references, terms=[[], [], ["are fifteen"]]
    )
    set_texts(test_set.track, test_set.phase, texts, None)
    settled(desk, edited.get_absolute_url())
    assert table(desk, edited, "edited-terms.csv")[0] == ["", "are fifteen", "1", "1", "0", "0"]


def test_others_see_no_post_edit_and_no_term_before_the_release(client_of, organiser, edited):
    published(organiser, edited)
    member = client_of(join(edited.task, "uji", "Uji"))
    for name in ("", "ranking.json", "ranking.csv"):
        assert not any(word in get(member, edited, name).text for word in ("secret", "Kinkaku"))
    assert {get(member, edited, name).status_code for name in GUARDED} == {404}
    change(edited.test_set.phase, released_at=timezone.now())
    assert {get(member, edited, name).status_code for name in GUARDED} == {200}
    for name in ("review/", "ratings-mlqe-pe.zip", "ratings-yakugo.csv"):
        assert get(member, edited, name).status_code in (403, 404)


def test_the_archive_ranks_again_and_withholds_a_withdrawn_entry(organiser, edited, entries):
    published(organiser, edited)
    change(entries["Gion"], withdrawn_at=timezone.now())
    change(edited.test_set.phase, released_at=timezone.now())
    (standings,) = standings_of(Viewer(join(edited.task, "uji", "Uji"), edited.task), [edited])
    files = dict(ranking_files(standings))
    assert not any("secret" in text or "Pavilion" in text for text in files.values())
    assert {"grades.svg", "edited-terms.csv", "mlqe-pe/post-edits.tags"} <= set(files)
    assert files["mlqe-pe/post-edits.hter"] == "0.272727\n0.000000\n0.111111\n"
    again = rank(parse_ratings([("ratings.csv", files["ratings.csv"].encode())]))
    assert [(s.score, s.seconds) for s in again.systems] == [
        (s.figures["score"], s.figures["seconds"]) for s in standings.systems
    ]


@pytest.mark.parametrize("loose", [False, True])
def test_the_layout_comes_back_whole(desk, edited, test_set, loose):
    data = get(desk, edited, "ratings-mlqe-pe.zip").content
    archive = ZipFile(io.BytesIO(data))
    files = [(archive.read(n), n) for n in archive.namelist()] if loose else [(data, "all.zip")]
    form = {"test_set": test_set.pk, "name": "Again", "ratings": [attachment(*f) for f in files]}
    desk.post(f"/tasks/{edited.task.slug}/human/import/", form)
    run_jobs()
    again = test_set.evaluations.get(name="Again")
    assert again.files.count() == 1
    for name in ("ratings-yakugo.csv", "ranking.csv", "edited-terms.csv"):
        assert get(desk, again, name).text == get(desk, edited, name).text


def test_other_ratings_have_no_layout(desk, evaluation):
    assert "not post-edits" in get(desk, evaluation, "edits/").text
    assert get(desk, evaluation, "ratings-mlqe-pe.zip").status_code == 404
