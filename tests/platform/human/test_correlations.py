import pytest

from tests.platform.human.rated import TEAMS, imported, published, ratings_text, settled
from tests.platform.world import GOOD, SENTENCES, attachment, run_jobs, submit
from tests.tex import compile_tables
from yakugo.correlation.correlate import correlate
from yakugo.correlation.reading import parse_systems
from yakugo_platform.accounts.models import User
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.tasks.models import Texts

PAGE = "/tasks/kyoto/human/correlations/"
TABLE = b"system,track,human,<b>\n" + b"".join(
    b"=s%d,%s,%d,%d\n" % (n, b"ab"[n % 2 : n % 2 + 1], n, n * n % 11) for n in range(9)
)


def figures(client, query=""):
    return client.get(f"{PAGE}?file=correlations.json&{query}").json()


def test_every_metric_is_ready_and_equals_the_commands(desk, evaluation, entries):
    page = desk.get(PAGE).text
    assert "Lead in Spearman" in page
    assert "lack of a score: HREF, Outsider." in page
    result = figures(desk)
    entries["Gion"].refresh_from_db()
    assert {metric["name"] for metric in result["metrics"]} == set(entries["Gion"].scores)
    offline = correlate(parse_systems(desk.get(f"{PAGE}?file=points.csv").content, "human"))
    assert [(m["n"], m["spearman"], m["pearson_interval"]) for m in result["metrics"]] == [
        (6, m.spearman, m.pearson_interval and list(m.pearson_interval)) for m in offline.metrics
    ]


@pytest.mark.parametrize("human", ["mean", "z"])
def test_the_human_score_is_chosen(desk, evaluation, human):
    expected = {s["name"]: s[human] for s in evaluation.ranking["systems"] if s["name"] in TEAMS}
    assert {s["name"]: s["human"] for s in figures(desk, f"human={human}")["systems"]} == expected


def test_new_scores_bring_new_correlations_unasked(client, organiser, test_set, evaluation):
    published(organiser, evaluation)
    before = figures(client)
    corrected = Texts(sources=SENTENCES.sources, references=[GOOD], terms=SENTENCES.terms)
    set_texts(test_set.track, test_set.phase, corrected, None)
    assert "are being scored" in client.get(PAGE).text
    run_jobs()
    assert "Lead in Spearman" in client.get(PAGE).text
    assert figures(client)["metrics"] != before["metrics"]


def test_an_error_rate_is_negated(desk, test_set, evaluation):
    set_scoring(test_set.track, None, reports_ter=True)
    run_jobs()
    assert {m["name"]: m for m in figures(desk)["metrics"]}["negated_ter"]["spearman"] > 0.8
    assert "TER, negated" in desk.get(PAGE).text


def test_pooled_tracks_stand_beside_the_pool(desk, organiser, task, phase, evaluation):
    track = task.tracks.create(slug="news", source_language="ja", target_language="en")
    news = set_texts(track, phase, SENTENCES, None)
    for username, end in (("gion", 9), ("takao", 30)):
        submit(User.objects.get(username=username), news, [*GOOD[:2], GOOD[2][:end]])
    other = imported(organiser, news, ratings_text({"Gion": 50, "Takao": 70}))
    result = figures(desk)
    assert [part["metrics"][0]["n"] for part in (result, *result["tracks"])] == [8, 6, 2]
    assert "Spearman in news" in desk.get(PAGE).text
    alone = desk.get(f"{PAGE}?ranking={other.pk}").text
    assert "2 systems are too few to judge" in alone
    assert "Lead in Spearman" not in alone


def test_no_system_counts_twice(desk, organiser, test_set, evaluation):
    other = imported(organiser, test_set)
    assert len(figures(desk)["systems"]) == 6
    both = desk.get(f"{PAGE}?ranking={evaluation.pk}&ranking={other.pk}")
    assert "Choose one ranking for each track" in both.text


def test_empty_pages_say_so(client, desk, task):
    assert "there are none yet" in client.get(PAGE).text
    assert "have not published" in client.get("/tasks/kyoto/human/").text
    assert "Start a campaign, or import" in desk.get("/tasks/kyoto/human/").text


def post_table(client, data=TABLE, column="human"):
    form = {"file": attachment(data, "scores.csv"), "name": "Last year", "human_column": column}
    return client.post("/tasks/kyoto/human/tables/import/", form)


def test_a_table_is_private_until_published(client, desk, task):
    address = post_table(desk).url
    assert client.get(address).status_code == 404
    assert "Last year" not in client.get("/tasks/kyoto/human/").text
    desk.post(f"{address}publish/", {"publish": ""})
    assert "<b>" not in settled(client, address).text + client.get(f"{address}?plot=<b>").text
    assert "4 systems are too few" in settled(client, f"{address}?track=b").text
    assert "\n'=s1,b," in client.get(f"{address}?file=points.csv").text
    assert desk.get(f"{address}original/").content == TABLE
    desk.post(f"{address}delete/")
    assert not task.score_tables.exists()


def test_a_table_may_have_gaps(desk):
    address = post_table(desk, TABLE + b"unrated,a,,3\nunscored,a,4,\n").url
    assert "lack of a score: unrated." in settled(desk, address).text
    assert desk.get(f"{address}?file=correlations.json").json()["metrics"][0]["n"] == 9


def test_a_table_without_the_column_lists_those_it_has(desk, task):
    assert "Its columns are: system, track, human" in post_table(desk, column="da").text
    assert not task.score_tables.exists()


def test_a_published_table_stands_in_until_there_is_a_ranking(client, desk, organiser, evaluation):
    desk.post(f"{post_table(desk).url}publish/", {"publish": ""})
    page = settled(client, PAGE).text
    assert "from an imported table of other systems" in page
    assert 'id="correlations"' in page
    published(organiser, evaluation)
    assert "imported table" not in settled(client, PAGE).text


def test_the_downloads_compile_with_pdflatex_in_either_language(desk, evaluation, tmp_path):
    addresses = (evaluation.url("human:ranking_file", "tex"), f"{PAGE}?file=correlations.tex")
    tables = [desk.get(each, headers={"Accept-Language": "ja"}).text for each in addresses]
    assert "XeLaTeX" not in "".join(tables)
    assert compile_tables(tmp_path, *tables) == [1, 1]
