"""Tracks of WMT's kind: presets, lemmas, glossaries, and terms that teams do not get."""

import json
import shutil
from datetime import timedelta

import pytest
from django.utils import timezone
from lxml import html

from tests.live import DEMO
from tests.platform.forms import form_fields
from tests.platform.world import SENTENCES, api_client, attachment, change, run_jobs, scored_entry
from yakugo.formats.files import File
from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.organising.data_uploads import preview, read_draft
from yakugo_platform.organising.exposure import exposures
from yakugo_platform.organising.reading import DataFiles
from yakugo_platform.organising.sentences import correct_sentence
from yakugo_platform.organising.setting_up import add_track
from yakugo_platform.organising.task_file import read_task_file
from yakugo_platform.organising.task_folder import import_task
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.summary.layout import Layout, set_layout, stored_layout
from yakugo_platform.tasks.downloads import file_names
from yakugo_platform.tasks.models import Texts
from yakugo_platform.tasks.texts import given_terms, texts_of
from yakugo_platform.termlists.publishing import add_term

TRACKS = "/tasks/kyoto/organise/tracks/"
GLOSSARY = File(
    "g.tsv", "ja\ten\n石\tboulder\n石\trock\n庭\tyard\n建て\terect\n京都\tKyoto\n".encode()
)
OTHERS = File("others.dic", b"shogun\n\ncity\n\n\n")


@pytest.fixture
def desk(organiser, task):
    return Viewer(organiser, task)


def upload(test_set, **files):
    draft = read_draft(test_set.track, texts_of(test_set), DataFiles(**files))
    return set_texts(test_set.track, test_set.phase, draft, None)


def stored(test_set):
    return Texts.objects.get(pk=test_set.pk)


@pytest.mark.parametrize(("target", "match"), [("German", "lemma"), ("zh", "literal")])
def test_a_preset_sets_metrics_and_a_rule_that_the_language_has(client_of, desk, target, match):
    fields = {"source_language": "en", "target_language": target, "condition": "noterm"}
    client_of(desk.user).post("/tasks/kyoto/organise/new-track/", fields | {"preset": "wmt26"})
    track = desk.task.tracks.get()
    assert (track.slug, track.match) == (f"{track.pair}-noterm", match)
    assert track.metric_keys == ["term_coverage", "bleu", "chrf++"]


def test_a_rule_that_cannot_hold_is_refused(client_of, desk, test_set):
    with pytest.raises(InputError, match="no lemmas"):
        add_track(desk, "en", "ja", match="lemma")
    client, page = client_of(desk.user), TRACKS + "ja-en/"
    fields = form_fields(client.get(page)) | {"match": "lemma", "case_sensitive": "on"}
    assert "cannot keep case" in client.post(page, fields).text
    assert [track.match for track in desk.task.tracks.all()] == ["literal"]


def test_task_toml_says_more_than_its_preset(tmp_path):
    path = tmp_path / "task.toml"
    start = (
        'slug="t"\ntitle="T"\n[[tracks]]\nslug="a"\nsource_language="en"\ntarget_language="ru"\n'
    )

    def track(said):
        path.write_text(start + said)
        return read_task_file(path).tracks[0]

    one = track('preset="WMT25"\nofficial_metric="term-recall"\ncondition="none"')
    assert (one.match, one.official_metric, one.condition) == ("lemma", "term_recall", "noterm")
    assert track('preset="wmt25"\nmatch="literal"').match == "literal"
    assert track('given="x.dic"').condition == "other"
    with pytest.raises(InputError, match="not a preset"):
        track('preset="wmt27"')


def test_the_entries_that_apply_follow_the_rule_the_source_and_the_reference(desk, test_set):
    set_scoring(test_set.track, None, whole_words=True)
    test_set = upload(test_set, glossary=GLOSSARY)
    assert stored(test_set).terms == [[], ["Kyoto"], []]
    assert sorted(given_terms(test_set).lists[2]) == ["boulder ||| rock", "yard"]
    assert file_names(test_set).for_teams == ["source.txt", "glossary.json"]

    set_scoring(test_set.track, None, match="lemma")
    assert stored(test_set).terms == [["erect"], ["Kyoto"], ["boulder ||| rock"]]
    correct_sentence(desk, test_set, 2, "庭がある。", ["There is a rock in the yard."], [])
    assert stored(test_set).term_pairs[2] == [{"ja": "庭", "en": "yard"}]
    test_set.refresh_from_db()
    upload(test_set, references=[File("r", b"It was built.\nKyoto.\nA garden.\n")])
    assert stored(test_set).terms == [[], ["Kyoto"], []]
    with pytest.raises(InputError, match="follow from its glossary"):
        add_term(desk, test_set, 0, "金閣寺", "built")


def test_term_lists_replace_a_glossary_after_a_warning(test_set):
    test_set = upload(test_set, glossary=GLOSSARY)
    draft = read_draft(test_set.track, texts_of(test_set), DataFiles(terms=OTHERS))
    shown = preview(test_set.track, test_set.phase, draft, test_set)
    assert "replaces the glossary" in str(shown.warnings[-1])
    assert (draft.glossary, draft.terms) == (None, [["shogun"], ["city"], []])


def test_alternatives_are_typed_with_bars_and_any_one_is_met(
    desk, test_set, participant, client_of
):
    rows = [("", "rocks|||stones ||| rocks")]
    correct_sentence(desk, test_set, 2, SENTENCES.sources[2], ["Fifteen rocks."], rows)
    add_term(desk, test_set, 1, "流れる", "flows|||meanders")
    test_set.refresh_from_db()
    assert stored(test_set).terms[2] == ["rocks ||| stones"]
    entry = scored_entry(participant, test_set)
    assert entry.scores["exact_match"] == 100
    assert (
        "flows / meanders" in client_of(participant).get(f"/submissions/{entry.pk}/?show=all").text
    )


def test_given_terms_are_never_the_scored_ones(test_set):
    scored = File("terms.dic", b"Kinkaku-ji\n\nKamo River\n\n\n")
    with pytest.raises(InputError, match="gives teams no other terms"):
        upload(test_set, given=OTHERS)
    set_scoring(test_set.track, None, condition="random")
    test_set.refresh_from_db()
    assert not any(given_terms(test_set).lists)
    assert "no terms to give" in str(*exposures(test_set.track.task))
    with pytest.raises(InputError, match="these files have none"):
        upload(test_set, terms=scored)
    with pytest.raises(InputError, match="should withhold"):
        upload(test_set, terms=scored, given=scored)
    test_set = upload(upload(test_set, given=OTHERS), terms=scored)
    assert given_terms(test_set).lists == [["shogun"], ["city"], []]
    assert stored(test_set).terms == [["Kinkaku-ji"], ["Kamo River"], []]


def test_the_data_form_takes_a_glossary_to_score_and_another_to_give(client_of, desk, test_set):
    set_scoring(test_set.track, None, condition="other")
    client, page = client_of(desk.user), TRACKS + "ja-en/data/main/"

    def send(**chosen):
        def files():
            return {name: attachment(data, name) for name, data in chosen.items()}

        fingerprint = client.post(page, files()).context["fingerprint"]
        client.post(page, files() | {"store": fingerprint})
        return json.loads(client.get("/tasks/kyoto/tracks/ja-en/data/glossary.json").text)

    assert send(glossary=GLOSSARY.data, given='{"川": "river"}'.encode()) == {"川": ["river"]}
    assert send(given="ja,en\n庭,garden\n".encode()) == {"庭": ["garden"]}
    assert stored(test_set).terms == [["erect"], ["Kyoto"], ["boulder ||| rock"]]


def test_conditions_share_their_data_and_are_told_what_that_gives_away(desk, test_set):
    now, day = timezone.now(), timedelta(days=1)
    first = desk.task.phases.create(slug="first", closes=now + day)
    set_texts(add_track(desk, "ja", "en", condition="noterm"), first, SENTENCES, None)
    [warning] = map(str, exposures(desk.task))
    assert warning.startswith("ja-en · main hands out 100% of the terms that are scored in secret")
    assert "in ja-en-noterm · first." in warning
    change(test_set.phase, opens=now + day)
    assert exposures(desk.task) == []


def test_the_demos_three_tracks_have_the_same_teams(tmp_path, client):
    folder = shutil.copytree(DEMO / "terminology", tmp_path / "task")
    task, entries, warnings = import_task(folder)
    assert (task.teams.count(), len(entries)) == (4, 12)
    [warning] = warnings
    assert "in en-de-random · main, en-de-noterm · main." in warning
    assert stored_layout(task).weights == {"chrf++": 1, "term_recall": 0.01}
    assert import_task(folder).entries == []
    run_jobs("scoring")
    recall = {
        track.condition: client.get(f"/api/v1/tasks/{task.slug}/tracks/{track}/leaderboard").json()[
            "rows"
        ][0]["term_recall"]
        for track in task.tracks.all()
    }
    assert recall["proper"] == 100 > recall["noterm"]

    page = f"/tasks/{task.slug}/tracks/en-de-proper/"
    [link] = html.fromstring(client.get(page).text).xpath("//th/a[.='chrF++']/@href")
    assert client.get(page + link).context["sorting"].key == "chrf++"
    set_layout(task, None, Layout(metrics=["bleu"]))
    with pytest.raises(InputError, match="weights of summary"):
        import_task(folder)


def test_wmt26s_files_load_and_its_outputs_keep_their_paragraphs(tmp_path, participant):
    files = {
        "source": ["Fit the shaft.\n\nStart the drive.", "Oil the shafts."],
        "reference": ["Die Welle einbauen.\n\nAntrieb starten.", "Die Wellen ölen."],
        "glossary": {
            "proper": {"drive": ["Antrieb"], "shaft": ["Welle", "Achse"]},
            "random": {"oil": ["ölen"]},
        },
    }
    text = 'slug="kyoto"\ntitle="Kyoto"\n[[tracks]]\nslug="en-de"\npreset="wmt26"\n'
    text += 'source_language="en"\ntarget_language="de"\ncondition="random"\n'
    for name, value in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(value))
        text += f'{name}="{name}.json"\n'
    (tmp_path / "task.toml").write_text(text)
    import_task(tmp_path)
    team, track = api_client(participant), "/api/v1/tasks/kyoto/tracks/en-de"
    assert json.loads(team.get(f"{track}/data/glossary.json").text) == files["glossary"]["random"]

    def send(documents):
        return team.post(
            f"{track}/submissions", {"file": attachment(json.dumps(documents).encode())}
        )

    assert send(["Welle einbauen.", "Motor starten.\n\nÖlen."]).status_code == 400
    entry = send(files["reference"]).json()["id"]
    run_jobs("scoring")
    assert team.get(f"/api/v1/submissions/{entry}").json()["scores"]["term_coverage"] == 100


def test_a_withheld_glossary_that_another_track_hands_out_is_a_warning(desk, test_set):
    texts = texts_of(upload(test_set, glossary=GLOSSARY))
    set_texts(add_track(desk, "ja", "en", condition="noterm"), test_set.phase, texts, None)
    assert "ja-en · main hands out the glossary" in str(*exposures(desk.task))
