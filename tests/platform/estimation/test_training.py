from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.platform.annotation.campaigns import new_annotator, new_campaign, rate_batch
from tests.platform.estimation.helpers import PAGE, check, output, worst_lines
from tests.platform.estimation.rows import FIGURES
from tests.platform.human.rated import imported
from tests.platform.world import run_jobs, viewer_of
from yakugo_learned.estimation.head import Head
from yakugo_platform.annotation.campaigns import rule
from yakugo_platform.estimation.examples import examples_for
from yakugo_platform.estimation.heads import head_for
from yakugo_platform.estimation.models import Training
from yakugo_platform.human.rankings.sources import adopt_campaigns
from yakugo_platform.submissions.stored import lines_of
from yakugo_platform.tasks.texts import texts_of


def by_length(item):
    """An annotator whose taste a head can learn."""
    return 0 if item.kind == "degraded" else 4 * len(item.content["text"]) - 100


@pytest.fixture
def campaign(organiser, test_set):
    campaign = new_campaign(organiser, test_set)
    annotator = new_annotator(organiser, campaign, "A1")
    rate_batch(annotator, by_length), rate_batch(annotator, by_length)
    adopt_campaigns(campaign.task)
    return campaign


def train(desk, evaluation):
    return desk.post(PAGE, {"evaluations": evaluation.pk, "most": 1000}, follow=True)


def examples(evaluation, most=1000):
    chosen = [[evaluation.pk, evaluation.name]]
    return examples_for(Training(task=evaluation.task, evaluations=chosen, most=most))


def test_a_head_is_trained_used_downloaded_and_put_aside(
    campaign, desk, test_set, participant, tmp_path
):
    train(desk, campaign.evaluation)
    assert "being trained already" in train(desk, campaign.evaluation).text
    training = Training.objects.get()

    def decide(decision):
        return desk.post(f"{PAGE}heads/{training.pk}/", {"decision": decision}, follow=True)

    assert "has not been trained" in decide("use").text
    run_jobs()
    training.refresh_from_db()
    figures, page = training.report["sentences"], desk.get(PAGE).text
    assert figures["count"] == 160 and figures["adopted"]
    assert f"{figures['before']:.3f}" in page and f"{figures['after']:.3f}" in page
    assert head_for(test_set.track).signature == Head.load().signature

    decide("use")
    ZipFile(BytesIO(desk.get(f"{PAGE}heads/{training.pk}.zip").content)).extractall(tmp_path)
    trained = Head.load(tmp_path)
    assert head_for(test_set.track).signature == trained.signature != Head.load().signature
    assert "is in use" in decide("delete").text

    desk.post(PAGE + "checks/", {"decision": "on"})
    check(participant, lines := output(test_set))
    run_jobs()
    shown = [each["line"] for each in check(participant, lines)["doubts"]["sentences"]]
    assert shown == worst_lines(test_set, lines)[:10] != worst_lines(test_set, lines, trained)[:10]

    decide("shipped")
    assert head_for(test_set.track).signature == Head.load().signature
    decide("delete")
    assert not Training.objects.exists()


def test_it_learns_from_outputs_that_count(campaign, organiser, test_set, desk):
    sources = texts_of(test_set).sources
    rated = [*map(lines_of, test_set.submissions.all()), *texts_of(test_set).references]
    assert sorted((each.source, each.output) for each in examples(campaign.evaluation)) == sorted(
        pair for lines in rated for pair in zip(sources, lines, strict=True)
    )
    assert len(sample := examples(campaign.evaluation, 100)) == 100
    assert sample == examples(campaign.evaluation, 100)
    rule(viewer_of(organiser, test_set), campaign.annotators.get(), False)
    train(desk, campaign.evaluation)
    run_jobs()
    assert Training.objects.get().report is None and "badge failed" in desk.get(PAGE).text


def test_imported_ratings_get_their_texts_from_the_entries(organiser, test_set):
    rows = [f"a,{name},{n},output,{n + 50}\n" for name in ("Hiei", "Unknown") for n in range(1, 41)]
    evaluation = imported(
        organiser, test_set, "annotator,system,segment,kind,score\n" + "".join(rows)
    )
    found = sorted(examples(evaluation), key=lambda each: each.score)
    assert [each.output for each in found] == lines_of(test_set.submissions.get(name="Hiei"))


def mark_first_word(item):
    end = item.content["text"].index(" ")
    return {"score": item.screen, "spans": [{"start": 0, "end": end, "severity": "major"}]}


def edit_first_word(item):
    return {"edited": "new " + item.content["text"].partition(" ")[2]}


@pytest.mark.parametrize(
    ("protocol", "work"), [("esa", mark_first_word), ("post-editing", edit_first_word)]
)
def test_spans_and_post_edits_give_the_bad_words(organiser, test_set, protocol, work):
    campaign = new_campaign(organiser, test_set, protocol=protocol, sentences=1)
    rate_batch(new_annotator(organiser, campaign, "A1"), work)
    adopt_campaigns(campaign.task)
    found = examples(campaign.evaluation)
    assert len(found) == 4
    assert all(each.bad_spans == [(0, each.output.index(" "))] for each in found)


def test_figures_on_sources_that_the_head_knew_are_called_too_high(desk, task):
    for seen in (False, True):
        report = {"sentences": FIGURES | {"seen": seen}, "words": None}
        task.trainings.create(pair="zh-en", evaluations=[], most=100, report=report)
        assert ("too high" in desk.get(PAGE).text) is seen
