import csv
import json

import pytest
from django.utils import timezone
from lxml import html

from tests.platform.human.rated import imported, published, settled
from tests.platform.world import GOOD, SENTENCES, Texts, change, join, run_jobs, submit
from yakugo.formats.files import File, decode
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings
from yakugo_platform.access import Viewer
from yakugo_platform.annotation.spellings import keep_spellings
from yakugo_platform.human.rankings.archive import ranking_files
from yakugo_platform.human.rankings.visible import standings_of
from yakugo_platform.organising.test_data import set_texts

WRONG = "Terminology/Inappropriate for context\tMajor\tsecret remark"
ROWS = [
    ("Arashi", 1, "secret-ann", GOOD[0].replace("ga Yoshimitsu", "ga <v>Yoshimitsu</v>"), WRONG),
    ("Arashi", 1, "secret-bo", GOOD[0].replace("built", "<v>built</v>"), "<b>\tMinor\t"),
    ("Arashi", 2, "secret-ann", GOOD[1], "No-error\tNo-error\t"),
    ("Gion", 1, "secret-ann", "<v>The pavilion</v> was built.", WRONG),
    ("Gion", 2, "secret-ann", "<v>A river</v> flows.", "Other\tMajor\t"),
    ("ref", 3, "secret-ann", SENTENCES.references[0][2], "No-error\tNo-error\t"),
]
MQM = "system\tseg_id\trater\ttarget\tcategory\tseverity\tcomment\tsource\n" + "".join(
    "\t".join([*map(str, row), SENTENCES.sources[row[1] - 1]]) + "\n" for row in ROWS
)
PAGES = ("errors/", "errors.csv", "terms/", "terms.csv")


@pytest.fixture
def mqm(organiser, test_set, entries):
    return imported(organiser, test_set, MQM)


def table(client, evaluation, name):
    return list(csv.reader(client.get(evaluation.get_absolute_url() + name).text.splitlines()))[1:]


def test_review_shows_each_annotators_spans_with_the_worst_first(desk, mqm):
    text = desk.get(mqm.url("human:review"), {"system": "Arashi"}).text
    first, second = html.fromstring(text).find_class("reviewed")
    marks = [(m.text, m.get("class")) for m in first.xpath(".//dl[@class='facts marks']//mark")]
    assert marks == [("Yoshimitsu", "tone-major"), ("built", "tone-minor")]
    assert "secret remark" in text and "&lt;b&gt;" in text
    assert "No error marked" in second.text_content()


def test_appraises_spans_count_the_characters_of_the_uploaded_file(desk, organiser, test_set):
    lines = ["😀 Kyo\u0304to has Kinkaku-ji.", *GOOD[1:]]
    submit(join(test_set.track.task, "uji", "Uji"), test_set, lines)
    spans = json.dumps([{"start_i": 14, "end_i": 23, "severity": "major"}]).replace('"', '""')
    text = f'a,Uji,0,TGT,jpn,eng,50,d,False,"{spans}",1,2\n'
    evaluation = imported(organiser, test_set, text)
    page = html.fromstring(desk.get(evaluation.url("human:review")).text)
    assert page.xpath("//mark[@class='tone-major']/text()") == ["Kinkaku-ji"]
    again = desk.get(evaluation.url("human:ratings_file", "appraise")).text
    assert '""start_i"":13,""end_i"":22' in again  # Of the text as the site hands it out, in NFC.
    beyond = imported(organiser, test_set, text.replace("23", "99"))
    assert "may not be the texts that were rated: Uji" in desk.get(beyond.get_absolute_url()).text


def test_appraises_spans_count_the_characters_of_the_references_file(desk, organiser, test_set):
    lines = ["\u095b\u095e Kinkaku-ji stands.", *SENTENCES.references[0][1:]]
    file = File("reference.txt", "\n".join(lines).encode())
    read = [decode(file.data).split("\n")]
    texts = Texts(sources=SENTENCES.sources, references=read, terms=SENTENCES.terms)
    test_set = set_texts(test_set.track, test_set.phase, texts, None)
    keep_spellings(test_set, [file])
    spans = json.dumps([{"start_i": 3, "end_i": 12, "severity": "major"}]).replace('"', '""')
    evaluation = imported(organiser, test_set, f'a,refA,0,TGT,jpn,eng,50,d,False,"{spans}",1,2\n')
    page = html.fromstring(desk.get(evaluation.url("human:review")).text)
    assert page.xpath("//mark[@class='tone-major']/text()") == ["Kinkaku-ji"]


def test_profiles_and_terms_follow_the_test_set(desk, mqm, test_set):
    assert ["Gion", "all", "", "2", "2", "2", "0", "100.0"] in table(desk, mqm, "errors.csv")
    terms = table(desk, mqm, "terms.csv")
    assert ["Arashi", "", "5", "1", "0", "0", "0"] in terms
    assert ["Gion", "", "0", "0", "3", "3", "2"] in terms
    assert terms[0] == ["", "Ashikaga Yoshimitsu", "2", "1", "1", "1", "1"]

    documents = [["temples", "t"], ["nature", "n"], ["nature", "n"]]
    texts = Texts(
        sources=SENTENCES.sources,
        references=SENTENCES.references,
        terms=[["built"], [], []],
        documents=documents,
    )
    set_texts(test_set.track, test_set.phase, texts, None)
    page = html.fromstring(settled(desk, mqm.url("human:errors")).text)
    assert page.xpath("normalize-space(//table[@id='by-domain']/tbody/tr/td)") == "temples"
    assert table(desk, mqm, "terms.csv")[0] == ["", "built", "3", "1", "0", "0", "0"]


def test_an_error_of_the_source_is_in_no_systems_profile(desk, organiser, test_set, entries):
    evaluation = imported(organiser, test_set, MQM.replace("Other\t", "Source error\t"))
    assert ["Gion", "all", "", "2", "1", "1", "0", "50.0"] in table(desk, evaluation, "errors.csv")


def test_only_organisers_see_errors_and_terms_before_the_release(
    client, desk, organiser, mqm, phase
):
    address = published(organiser, mqm).get_absolute_url()
    assert {desk.get(address + page).status_code for page in PAGES} == {200}
    assert {client.get(address + page).status_code for page in PAGES} == {404}
    assert "Yoshimitsu" not in client.get(address).text + client.get(f"{address}ranking.json").text

    change(phase, released_at=timezone.now(), leaderboard="anonymous")
    for page in PAGES:
        text = client.get(address + page).text
        assert "Anonymous 2" in text
        assert not any(secret in text for secret in ("secret", "Arashi", "Gion"))
    assert client.get(f"{address}review/").status_code != 200


def test_mqm_is_published_and_correlated_with_lower_as_better(client, organiser, mqm, entries):
    published(organiser, mqm)
    entries["Arashi"].refresh_from_db()
    scores = entries["Arashi"].human_scores
    assert (scores["human"], scores["human_lower_is_better"]) == (1.5, True)
    points = settled(client, "/tasks/kyoto/human/correlations/?file=points.csv").text
    assert [row["human"] for row in csv.DictReader(points.splitlines())] == ["-1.5", "-5.0"]


@pytest.mark.parametrize("name", ["yakugo.csv", "mqm.tsv", "pearmut.jsonl"])
def test_each_download_reads_back_as_the_import(desk, mqm, name):
    data = desk.get(f"{mqm.get_absolute_url()}ratings-{name}").content
    assert list(parse_ratings([(name, data)])) == list(parse_ratings([("", MQM.encode())]))


def test_the_archive_has_spans_but_no_annotator_remark_or_withdrawn_text(
    client, organiser, mqm, entries, phase
):
    published(organiser, mqm)
    change(entries["Gion"], withdrawn_at=timezone.now())
    run_jobs()
    (standings,) = standings_of(Viewer(client.get("/").wsgi_request.user, mqm.task), [mqm])
    files = dict(ranking_files(standings))
    assert {"errors.csv", "marked-terms.csv"} < files.keys()
    assert "<v>Yoshimitsu</v>" in files["ratings-mqm.tsv"]
    assert not any(word in "".join(files.values()) for word in ("secret", "pavilion", "Gion"))
    for name in ("ratings.csv", "ratings-mqm.tsv"):
        ranking = rank(parse_ratings([(name, files[name].encode())]))
        assert [system.score for system in ranking.systems] == [0, 1.5, 5]
