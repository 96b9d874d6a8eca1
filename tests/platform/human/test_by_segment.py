import io

import pandas as pd
import pytest
from django.utils import timezone
from scipy import stats

from tests.platform.human.rated import imported, published, settled
from tests.platform.world import join, run_jobs, submit
from yakugo.formats.files import File
from yakugo_platform.access import Viewer
from yakugo_platform.human.correlations.jobs import refresh_correlations
from yakugo_platform.human.rankings.imports import add_files
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.submissions.stored import statistics_of
from yakugo_platform.tasks.models import Texts

PAGE, API = "/tasks/kyoto/human/correlations/", "/api/v1/tasks/kyoto/correlations"
TEAMS, LINES = ("Kamo", "Uji", "Hozu"), range(26)
HEADER = "annotator,system,segment,kind,score\n"


def words(line):
    return [f"{word}{line}" for word in ("ab", "cd", "ef", "gh", "ij", "kl", "mn", "op")]


def kept(team, line):
    return 8 - team - line * (team + 1) % 4


def rating(team, line):
    return 10 * kept(team, line) + line * 5 % 19


@pytest.fixture
def entries(test_set):
    texts = Texts(
        sources=[f"文{line}" for line in LINES],
        references=[[" ".join(words(line)) for line in LINES]],
        terms=[[] for _ in LINES],
        documents=[["news" if line < 22 else "<speech>", f"d{line}"] for line in LINES],
    )
    test_set = set_texts(test_set.track, test_set.phase, texts, None)
    outputs = ([" ".join(words(n)[: kept(team, n)]) for n in LINES] for team in range(3))
    users = (join(test_set.track.task, team.lower(), team) for team in TEAMS)
    found = [submit(user, test_set, lines) for user, lines in zip(users, outputs, strict=True)]
    run_jobs()
    return found


@pytest.fixture
def evaluation(organiser, entries):
    rows = (f"x,{TEAMS[t]},{n + 1},output,{rating(t, n)}\n" for t in range(3) for n in LINES)
    return imported(organiser, entries[0].test_set, HEADER + "".join(rows))


def chrf(client):
    whole = client.get(API).json()["by_segment"][0]
    return next(metric for metric in whole["metrics"] if metric["name"] == "chrf")


def test_the_figures_are_scipys_of_the_stored_statistics(desk, evaluation, entries):
    page = desk.get(PAGE).text
    assert "Rated translations: 78. Systems: 3. Segments: 26." in page
    assert "cannot separate" in page
    assert "<speech>" not in page
    assert "Segments: 4." in desk.get(PAGE, {"domain": "<speech>"}).text
    scores = [s for entry in entries for s in statistics_of(entry).sentence_scores("chrf")]
    expected = stats.kendalltau(scores, [rating(t, n) for t in range(3) for n in LINES]).statistic
    assert chrf(desk)["segment_kendall"] == pytest.approx(expected)
    assert desk.get(API).json() == desk.get(f"{PAGE}?file=correlations.json").json()
    table, rows = (
        pd.read_csv(io.StringIO(desk.get(f"{PAGE}?file={name}.csv").text))
        for name in ("by-segment", "translations")
    )
    assert table.set_index("name").segment_kendall["chrf"].iloc[0] == pytest.approx(expected)
    assert stats.kendalltau(rows.human, rows.chrf).statistic == pytest.approx(expected)
    assert "ja-en & news & chrF & 66" in desk.get(f"{PAGE}?file=by-segment.tex").text
    assert "segment_pearson" in desk.get(f"{PAGE}?file=by-segment-tests.csv").text


def test_others_get_only_coarse_figures_of_a_published_ranking(
    client, desk, organiser, evaluation, phase
):
    assert client.get(API).json()["by_segment"] == []
    assert client.get(API, {"ranking": evaluation.pk}).status_code == 404
    published(organiser, evaluation)
    exact = chrf(desk)["segment_pearson"]
    assert chrf(client)["segment_pearson"] == round(exact, 2) != exact
    assert [part["domain"] for part in client.get(API).json()["by_segment"]] == ["", "news"]
    assert "translations.csv" not in client.get(PAGE).text
    assert client.get(f"{PAGE}?file=translations.csv").status_code in (302, 403)
    phase.released_at = timezone.now()
    phase.save()
    assert chrf(client)["segment_pearson"] == exact


def test_later_ratings_change_nothing_public(client, desk, organiser, evaluation, task):
    published(organiser, evaluation)
    before = chrf(desk)["segment_pearson"]
    later = HEADER + "".join(f"y,Kamo,{n + 1},output,{n}\n" for n in LINES)
    add_files(Viewer(organiser, task), evaluation, [File("later.csv", later.encode())])
    task.correlations.update(created_at="2000-01-01T00:00Z")
    refresh_correlations.enqueue(task.pk)
    run_jobs()
    assert chrf(desk)["segment_pearson"] < before - 0.1
    assert chrf(client)["segment_pearson"] == round(before, 2)
    task.correlations.all().delete()
    assert "publish the ranking again" in settled(client, PAGE).text
    assert client.get(API).json()["by_segment"] == []
