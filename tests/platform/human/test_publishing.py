import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.platform.forms import form_fields, forms_of
from tests.platform.human.rated import TEAMS, imported, published, ratings_text, settled
from tests.platform.world import change, run_jobs
from yakugo.formats.files import File
from yakugo.messages import InputError
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.human.rankings.archive import outdated_rankings
from yakugo_platform.human.rankings.imports import add_files, change_settings
from yakugo_platform.release.archive import archive_files

INDEX, CORRELATIONS = "/tasks/kyoto/human/", "/tasks/kyoto/human/correlations/"
LEADERBOARD = "/tasks/kyoto/tracks/ja-en/leaderboard.json"


def everything_shown(client, evaluation):
    """The text of each page and file that is not for organisers alone."""
    files = ("correlations.csv", "correlations.json", "correlations.tex", "points.csv")
    addresses = [
        INDEX,
        evaluation.get_absolute_url(),
        *(evaluation.url("human:ranking_file", kind) for kind in ("csv", "json", "tex")),
        f"{CORRELATIONS}?ranking={evaluation.pk}",
        f"{CORRELATIONS}?ranking={evaluation.pk}&plot=bleu",
        *(f"{CORRELATIONS}?ranking={evaluation.pk}&file={name}" for name in files),
    ]
    return "\n".join(client.get(address).text for address in addresses)


def human_scores(client):
    rows = client.get(LEADERBOARD).json()["rows"]
    return {row["team"]: (row["human"], row["human_z"]) for row in rows if "human" in row}


def test_publishing_fills_the_leaderboard_until_it_is_undone(client, desk, evaluation):
    assert "Arashi" not in everything_shown(client, evaluation)
    assert human_scores(client) == {}
    desk.post(evaluation.url("human:publish"))
    systems = evaluation.ranking["systems"]
    expected = {s["name"]: (s["mean"], s["z"]) for s in systems if s["name"] in TEAMS}
    assert human_scores(client) == expected
    shown = everything_shown(client, evaluation)
    assert "Arashi" in shown
    assert "secret-" not in shown
    assert "meanders" not in shown
    desk.post(evaluation.url("human:unpublish"))
    assert human_scores(client) == {}
    assert "Arashi" not in everything_shown(client, evaluation)


def test_a_new_ranking_takes_the_published_ones_place(client, organiser, test_set, evaluation):
    published(organiser, evaluation)
    published(organiser, imported(organiser, test_set, ratings_text({"Gion": 50})))
    assert list(human_scores(client)) == ["Gion"]
    assert client.get(evaluation.get_absolute_url()).status_code == 404


def test_later_ratings_change_nothing_public(client, desk, organiser, task, test_set):
    evaluation = published(organiser, imported(organiser, test_set))
    more = File("more.csv", ratings_text({"Latecomer": 99}).encode())
    add_files(Viewer(organiser, task), evaluation, [more])
    with pytest.raises(InputError, match="does not hold the latest ratings"):
        published(organiser, evaluation)
    run_jobs()
    assert "Latecomer" not in everything_shown(client, evaluation)
    assert "has changed since it was published" in desk.get(evaluation.get_absolute_url()).text
    assert outdated_rankings(task) == [evaluation]
    published(organiser, evaluation)
    assert "Latecomer" in client.get(evaluation.get_absolute_url()).text
    assert outdated_rankings(task) == []


def test_an_anonymous_phase_names_only_ones_own_team(client_of, organiser, phase, evaluation):
    change(phase, leaderboard="anonymous")
    published(organiser, evaluation)
    shown = everything_shown(client_of(User.objects.get(username="gion")), evaluation)
    assert [name for name in (*TEAMS, "Outsider") if name in shown] == ["Gion"]
    assert "Anonymous 2" in shown


@pytest.mark.parametrize("leaderboard", ["hidden", "blind"])
def test_a_hidden_phase_shows_nothing(client_of, organiser, phase, evaluation, leaderboard):
    change(phase, leaderboard=leaderboard)
    published(organiser, evaluation)
    client = client_of(User.objects.get(username="gion"))
    shown = everything_shown(client, evaluation)
    assert not any(word in shown for word in (*TEAMS, "Anonymous", "pearman"))
    assert client.get(evaluation.get_absolute_url()).status_code == 404


def test_a_withdrawn_entry_loses_its_name_and_its_point(client, organiser, evaluation, entries):
    published(organiser, evaluation)
    change(entries["Gion"], withdrawn_at=timezone.now())
    assert "Gion" not in everything_shown(client, evaluation)
    assert "5 systems are too few to judge" in settled(client, CORRELATIONS).text


def test_the_rest_is_for_organisers(client_of, organiser, participant, test_set):
    evaluation = published(organiser, imported(organiser, test_set))
    pages = (
        "annotators",
        "review",
        "tag",
        "tags_file",
        "settings",
        "publish",
        "unpublish",
        "delete",
    )
    addresses = [
        *(evaluation.url(f"human:{name}") for name in pages),
        evaluation.url("human:ratings_file", "yakugo"),
        evaluation.url("human:original_file", evaluation.files.get().pk),
        f"{INDEX}import/",
        f"{INDEX}tables/import/",
    ]
    client = client_of(participant)
    assert {client.post(address).status_code for address in addresses} == {403}


def test_a_frozen_task_keeps_what_is_published(desk, organiser, task, test_set):
    evaluation = published(organiser, imported(organiser, test_set))
    change(task, frozen_at=timezone.now())
    assert desk.post(evaluation.url("human:unpublish")).status_code == 403


def _as_bytes(content):
    return content if isinstance(content, bytes) else "".join(content).encode()


def test_the_archives_ratings_give_its_ranking_and_name_no_annotator(organiser, task, evaluation):
    published(organiser, evaluation)
    change(task, frozen_at=timezone.now())
    made = archive_files(Viewer(organiser, task), lambda *_: None)
    files = {name.removeprefix("kyoto/"): _as_bytes(content) for name, content in made}
    again = rank(parse_ratings([("ratings.csv", files["results/main/ja-en/human/ratings.csv"])]))
    assert [s.z for s in again.systems] == [s["z"] for s in evaluation.ranking["systems"]]
    assert b"Arashi" in files["correlations/z/exact_bleu.svg"]
    assert [name for name, content in files.items() if b"secret-" in content] == []


def test_query_counts_do_not_grow_with_the_systems(desk, organiser, test_set, evaluation):
    def counts(evaluation):
        found = []
        pages = [evaluation.url(f"human:{n}") for n in ("ranking", "review", "settings")]
        for address in (*pages, f"{CORRELATIONS}?ranking={evaluation.pk}"):
            desk.get(address)
            with CaptureQueriesContext(connection) as queries:
                assert desk.get(address).status_code == 200
            found.append(len(queries))
        return found

    small = imported(organiser, test_set, ratings_text({"HREF": 90, "Gion": 50}))
    assert counts(evaluation) == counts(small)


def test_later_settings_change_nothing_public(client, organiser, task, evaluation):
    published(organiser, evaluation)
    before = (
        everything_shown(client, evaluation),
        settled(client, f"{CORRELATIONS}?file=points.csv"),
    )
    change_settings(Viewer(organiser, task), evaluation, "Embargoed", method="wmt21", matches={})
    run_jobs()
    evaluation.refresh_from_db()
    change(evaluation, ranking=evaluation.ranking | {"systems": []})
    assert "Gion" in before[0]
    assert not any(w in everything_shown(client, evaluation) for w in ("Embargoed", "wmt21"))
    assert client.get(f"{CORRELATIONS}?file=points.csv").text == before[1].text


def test_a_stale_page_publishes_and_unpublishes_nothing(desk, organiser, task, test_set):
    evaluation = imported(organiser, test_set)
    page, publish = evaluation.get_absolute_url(), evaluation.url("human:publish")
    stale = form_fields(desk.get(page), "shown")
    add_files(Viewer(organiser, task), evaluation, [File("b", ratings_text({"B": 40}).encode())])
    assert forms_of(desk.get(page)) == []
    run_jobs()
    assert "changed after you opened" in desk.post(publish, stale).text
    fresh = form_fields(desk.get(page), "shown")
    assert "The ranking is published" in desk.post(publish, fresh, follow=True).text
    assert "changed after you opened" in desk.post(evaluation.url("human:unpublish"), fresh).text


def test_automatic_scores_have_two_decimals_until_the_release(
    client, desk, organiser, phase, evaluation
):
    def are_rounded(reader):
        points = reader.get(f"{CORRELATIONS}?file=correlations.json").json()["systems"]
        return all(x == round(x, 2) for point in points for x in point["metrics"].values())

    published(organiser, evaluation)
    assert (are_rounded(client), are_rounded(desk)) == (True, False)
    change(phase, released_at=timezone.now())
    assert not are_rounded(client)


def test_a_frozen_task_offers_no_change(desk, organiser, task, test_set):
    evaluation = imported(organiser, test_set)
    pages = [evaluation.get_absolute_url(), evaluation.url("human:settings")]
    pages += [f"{INDEX}import/", f"{INDEX}tables/import/"]

    def offers():
        return [any(f.xpath(".//button") for f in forms_of(desk.get(page))) for page in pages]

    assert all(offers())
    change(task, frozen_at=timezone.now())
    assert not any(offers())
    assert "import/" not in desk.get(INDEX).text
