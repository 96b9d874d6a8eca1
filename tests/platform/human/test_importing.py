import pytest

from tests.platform.forms import form_fields
from tests.platform.human.rated import LEVELS, imported, post_ratings, ratings_text
from tests.platform.world import attachment, change, run_jobs, submit
from yakugo.limits import MAX_FILE_BYTES
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.matching import match_systems

HEADER = b"annotator,system,segment,kind,score\n"


def ranked(evaluation):
    evaluation.refresh_from_db()
    return {system["name"]: system for system in evaluation.ranking["systems"]}


def test_matched_and_unmatched_systems_are_ranked(desk, evaluation, entries):
    assert list(ranked(evaluation)) == sorted(LEVELS, key=LEVELS.get, reverse=True)
    assert evaluation.matches == {team: entry.pk for team, entry in entries.items()} | {
        "HREF": "reference",
        "Outsider": None,
    }
    assert "nor the correlations: Outsider." in desk.get(evaluation.get_absolute_url()).text


def test_a_name_matches_one_teams_primary_entry(participant, rival, test_set):
    chosen, _ = (
        submit(participant, test_set, name="Big"),
        submit(participant, test_set, name="Base"),
    )
    change(chosen, is_chosen=True)
    other = submit(rival, test_set, name="Base")
    assert match_systems(test_set, ["ＡＲＡＳＨＩ", "Base", "katsura: base", "Big"], {}) == {
        "ＡＲＡＳＨＩ": chosen.pk,
        "Base": None,
        "katsura: base": other.pk,
        "Big": None,
    }


def test_several_files_are_kept_as_sent_and_more_can_be_added(desk, test_set):
    files = [("\ufeff" + ratings_text({n: 60}).replace("\n", "\r\n")).encode() for n in "ABC"]
    address = post_ratings(desk, test_set, *files[:2]).url
    desk.post(f"{address}settings/", {"add": "", "ratings": [attachment(files[2], "c.csv")]})
    run_jobs()
    evaluation = Evaluation.objects.get()
    # Systems with the same score are all listed.
    assert list(ranked(evaluation)) == ["A", "B", "C"]
    kept = [evaluation.url("human:original_file", file.pk) for file in evaluation.files.all()]
    assert [desk.get(address).content for address in kept] == files


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"hello\n", "part-2.csv: It is not a ratings file"),
        (HEADER + b"a,b,1,output,101\n", "Line 2 has the score 101"),
        (b"u,s,1,TGT,eng,deu,50,1,2\n" + b"u,s,1,TGT,eng,deu,x,1,2\n", "part-2.csv"),
        (HEADER + "訳,語,1,output,5\n".encode("cp932"), "name its encoding"),
        (HEADER + b"a," + b"b" * 300 + b",1,output,5\n", "over 250 characters"),
        (HEADER + b"".join(b"a,%d,1,output,5\n" % n for n in range(200)), "208 systems"),
        (b"", "empty"),
    ],
    ids=range(7),
)
def test_a_refusal_names_its_cause_and_stores_nothing(desk, test_set, data, reason):
    assert reason in post_ratings(desk, test_set, ratings_text().encode(), data).text
    assert not Evaluation.objects.exists()


def test_a_file_over_the_limit_is_refused_rather_than_cut_short(desk, test_set):
    data = HEADER + b" " * MAX_FILE_BYTES
    assert "larger than the limit" in post_ratings(desk, test_set, data).text


def test_ratings_of_another_language_pair_are_refused(desk, test_set):
    response = post_ratings(desk, test_set, b"u,s,1,TGT,eng,jpn,50,1,2\n")
    assert "no ratings for ja-en, only for en-ja" in response.text


@pytest.mark.parametrize("kind", ["yakugo", "appraise"])
def test_an_export_imports_to_the_same_ranking(desk, organiser, test_set, kind):
    levels = {"A+B": 80, "=SUM(1)": 70, "<b>": 60, "50%_x": 50}
    original = imported(organiser, test_set, ratings_text(levels))
    export = desk.get(original.url("human:ratings_file", kind)).text
    assert ranked(imported(organiser, test_set, export)) == ranked(original)


def test_names_stay_text(desk, organiser, test_set):
    evaluation = imported(organiser, test_set, ratings_text({"=SUM(1)": 70, "<b>": 60, "5%_x": 50}))
    for name in ("ranking", "review", "settings"):
        page = desk.get(evaluation.url(f"human:{name}")).text
        assert "&lt;b&gt;" in page
        assert "<b>" not in page
    assert "\n'=SUM(1)," in desk.get(evaluation.url("human:ranking_file", "csv")).text
    assert r"5\%\_x" in desk.get(evaluation.url("human:ranking_file", "tex")).text


def test_unreliable_annotators_count_until_the_organiser_says(desk, organiser, test_set):
    careless = "".join(
        f"careless,A,{n},output,{n}\ncareless,A,{n},degraded,{2 * n}\n" for n in range(10, 22)
    )
    evaluation = imported(organiser, test_set, ratings_text({"A": 80}) + careless)
    assert ranked(evaluation)["A"]["ratings"] == 18
    assert "1 annotator fails the control items" in desk.get(evaluation.get_absolute_url()).text
    form = {"name": "Ratings", "method": "appraise", "excludes_unreliable": "on"}
    desk.post(evaluation.url("human:settings"), form)
    run_jobs()
    assert ranked(evaluation)["A"]["ratings"] == 6
    assert "Left out" in desk.get(evaluation.url("human:annotators")).text
    export = evaluation.url("human:ratings_file", "yakugo")
    assert "careless" not in desk.get(export).text
    assert "careless" in desk.get(f"{export}?everyone").text


def test_matches_can_be_corrected_but_not_doubled(desk, organiser, test_set, scored):
    evaluation = imported(organiser, test_set, ratings_text({"a": 70, "b": 60}))
    address = evaluation.url("human:settings")
    form = {"name": "Ratings", "method": "wmt21", "system-0": scored.pk, "system-1": scored.pk}
    assert "cannot be the same entry" in desk.post(address, form).text
    desk.post(address, form | {"system-1": "reference"})
    run_jobs()
    evaluation.refresh_from_db()
    assert evaluation.ranking["matches"] == {"a": scored.pk, "b": "reference"}
    assert evaluation.ranking["method"] == "wmt21"


def test_an_import_can_be_deleted_once_unpublished(desk, organiser, test_set):
    evaluation = imported(organiser, test_set)
    for action, remains in (("publish", 1), ("delete", 1), ("unpublish", 1), ("delete", 0)):
        desk.post(evaluation.url(f"human:{action}"))
        assert Evaluation.objects.count() == remains


def add(client, evaluation, text, name="more.csv"):
    form = {"add": "", "ratings": [attachment(text.encode(), name)]}
    client.post(evaluation.url("human:settings"), form)
    run_jobs()


def test_rows_that_an_earlier_file_has_count_once_and_a_file_can_go(desk, organiser, test_set):
    start = ratings_text({"A": 70})
    evaluation, whole = imported(organiser, test_set, start), start + "late,B,1,output,50\n"
    add(desk, evaluation, whole, "whole.csv")
    assert [system["ratings"] for system in ranked(evaluation).values()] == [6, 1]
    page = desk.get(evaluation.get_absolute_url()).text
    assert "Rows of whole.csv that an earlier file already has, counted once: 6." in page

    address, (first, second) = evaluation.url("human:settings"), evaluation.files.all()
    assert "The file is removed" in desk.post(address, {"remove": second.pk}, follow=True).text
    run_jobs()
    assert (list(ranked(evaluation)), list(evaluation.matches)) == (["A"], ["A"])
    assert 'name="remove"' not in desk.get(address).text
    for file, reason in ((second, "already been removed"), (first, "An import needs a file")):
        assert reason in desk.post(address, {"remove": file.pk}).text


def test_stale_settings_undo_nothing_and_the_log_keeps_both_values(desk, organiser, test_set):
    evaluation = imported(organiser, test_set, ratings_text({"b": 70}))
    address = evaluation.url("human:settings")
    opened = form_fields(desk.get(address))
    desk.post(address, opened | {"method": "wmt21", "system-0": "reference"})
    logged = evaluation.task.log.latest("pk").changes
    assert logged == [["method", "appraise", "wmt21"], ["matches.b", None, "reference"]]
    refused = desk.post(address, opened | {"name": "Renamed"})
    assert "somebody changed this" in refused.text
    desk.post(address, form_fields(refused))
    evaluation.refresh_from_db()
    assert (evaluation.name, evaluation.method) == ("Renamed", "wmt21")
    assert evaluation.matches == {"b": "reference"}


def test_a_page_that_listed_other_systems_matches_none(desk, organiser, test_set):
    evaluation = imported(organiser, test_set, ratings_text({"b": 70}))
    address = evaluation.url("human:settings")
    page = desk.get(address)
    add(desk, evaluation, ratings_text({"a": 60}))
    refused = desk.post(address, form_fields(page) | {"system-0": "reference"})
    assert "the systems changed" in refused.text
    desk.post(address, form_fields(refused))
    stale = desk.post(evaluation.url("human:delete"), form_fields(page, "shown"))
    assert "somebody changed this import" in stale.text
    evaluation.refresh_from_db()
    assert evaluation.matches == {"a": None, "b": None}
