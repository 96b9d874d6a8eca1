"""A development phase that gives teams its references."""

import json
import shlex
from copy import deepcopy
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.platform.forms import form_fields
from tests.platform.world import GOOD, SENTENCES, api_client, change, join, scored_entry
from yakugo.messages import InputError
from yakugo_platform.access import Viewer
from yakugo_platform.organising.exposure import exposures
from yakugo_platform.organising.scheduling import save_phase
from yakugo_platform.organising.task_file import PhaseTable
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.organising.track_scoring import set_scoring
from yakugo_platform.tasks.models import DAILY_LIMIT, Texts
from yakugo_platform.tasks.texts import as_file

TRACK = "/api/v1/tasks/kyoto/tracks/ja-en"
REFERENCE = TRACK + "/data/reference.txt"
OTHER = Texts(
    sources=["東寺には五重塔がある。", "祇園祭は七月に行われる。"],
    references=[["To-ji has a five-storeyed pagoda of wood.", "The Gion Festival is in July."]],
    terms=[["pagoda"], []],
)


def test_a_team_scores_locally_as_the_site_does(
    client_of, organiser, participant, test_set, tmp_path, yakugo_command
):
    texts = deepcopy(SENTENCES)
    texts.glossary = {
        "lists": [[["石", "boulder"], ["京都", "Kyoto"], ["庭", "yard"]]],
        "of_line": None,
    }
    metrics = ["term_coverage", "term_success", "chrf++"]
    set_scoring(
        test_set.track,
        None,
        metrics=metrics,
        official_metric=metrics[0],
        condition="noterm",
        match="lemma",
        whole_words=True,
    )
    entry = scored_entry(participant, set_texts(test_set.track, test_set.phase, texts, None))
    team, desk = api_client(participant), client_of(organiser)
    assert (team.get(TRACK).json()["files"], team.get(REFERENCE).status_code) == (
        ["source.txt"],
        404,
    )

    page = "/tasks/kyoto/organise/phases/main/"
    desk.post(page, form_fields(desk.get(page)) | {"gives_references": "on"})
    track = team.get(TRACK).json()
    for name in track["files"]:
        (tmp_path / name).write_bytes(team.get(f"{TRACK}/data/{name}").content)
    (tmp_path / "output.txt").write_text(as_file(GOOD))
    words = shlex.split(track["score_command"])[1:]
    local = json.loads(yakugo_command(*words, "--format", "json", cwd=tmp_path).stdout)
    scores = team.get(f"/api/v1/submissions/{entry.pk}").json()["scores"]
    assert [local["systems"][0][key] for key in metrics] == [scores[key] for key in metrics]
    assert (scores["term_coverage"], local["signature"]) == (50, scores["signature"])
    assert track["score_command"] in client_of(participant).get("/tasks/kyoto/").text


def test_only_teams_that_may_enter_get_them_and_nobody_elses_output(
    client, client_of, scored, participant, rival, phase, task
):
    change(phase, gives_references=True)
    assert "erected" in api_client(rival).get(REFERENCE).text
    assert client_of(rival).get(f"/submissions/{scored.pk}/lines/").status_code == 404
    elsewhere = join(task, "elsewhere", "Uji")
    change(elsewhere.memberships.get().team, all_tracks=False)
    for other in (client, api_client(elsewhere), api_client(join(task, "new", "Hiei", "pending"))):
        assert other.get(REFERENCE).status_code in (401, 403)
        assert other.get(TRACK).json()["score_command"] is None
    change(phase, opens=timezone.now() + timedelta(days=1))
    assert api_client(participant).get(REFERENCE).status_code == 403


def test_it_may_not_give_away_another_phases_data(organiser, task, test_set):
    desk, dev = Viewer(organiser, task), task.phases.create(slug="dev")
    set_texts(test_set.track, dev, SENTENCES, None, shared_with=["main"])
    with pytest.raises(InputError, match="100% of them are those of ja-en · main"):
        save_phase(desk, dev, gives_references=True)
    dev.refresh_from_db()
    set_texts(test_set.track, dev, OTHER, None)
    save_phase(desk, dev, gives_references=True)
    reworded = Texts(sources=SENTENCES.sources, references=[GOOD[::-1]], terms=SENTENCES.terms)
    for phase, texts in ((dev, SENTENCES), (dev, reworded), (test_set.phase, OTHER)):
        with pytest.raises(InputError, match="where they are secret"):
            set_texts(test_set.track, phase, texts, None, shared_with=["main", "dev"])


def test_a_few_references_in_common_are_a_warning(task, test_set):
    dev = task.phases.create(slug="dev", gives_references=True)
    for phase, texts in ((dev, deepcopy(OTHER)), (test_set.phase, deepcopy(SENTENCES))):
        texts.sources, texts.terms = [*texts.sources, "はい。"], [*texts.terms, []]
        texts.references[0].append("Yes.")
        set_texts(test_set.track, phase, texts, None)
    assert "1 of them are references of ja-en · main" in str(*exposures(task))


@pytest.mark.parametrize(
    ("said", "limit"),
    [
        ({"gives_references": True}, None),
        ({"gives_references": False}, DAILY_LIMIT),
        ({"gives_references": True, "daily_limit": 3}, 3),
    ],
)
def test_the_default_daily_limit_goes_with_the_secret(said, limit):
    now = timezone.now()
    table = PhaseTable(slug="dev", opens=now, closes=now + timedelta(days=1), **said)
    assert table.model_dump(exclude_unset=True)["daily_limit"] == limit
