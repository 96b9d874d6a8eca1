import json

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from tests.platform.annotation.campaigns import new_annotator, new_campaign, rate_batch
from tests.platform.annotation.test_work_views import send, state_of
from yakugo_platform.annotation.categories import STANDARD, CategoriesField, grouped
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.annotation.pool import screens_of, take_batch
from yakugo_platform.annotation.ratings import ratings_of
from yakugo_platform.annotation.tutorial import LESSONS
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings import sources
from yakugo_platform.human.rankings.computing import update_ranking
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import Texts

NEW = "/tasks/kyoto/campaigns/new/"
DOCUMENTS = [["news", "long"]] * 12 + [["talk", f"short-{line // 4}"] for line in range(8)]


@pytest.fixture
def documents(test_set):
    texts = Texts.objects.get(pk=test_set.pk)
    texts.documents = DOCUMENTS
    texts.terms[0] = ["absent ||| " + texts.references[0][0].split()[1]]
    return set_texts(test_set.track, test_set.phase, texts, None)


def span(start, end, severity="major", **more):
    return {"start": start, "end": end, "severity": severity, **more}


def careful(item):
    spans = [span(*item.damage)] if item.damage else []
    return {"score": 80 - 40 * len(spans) + item.side, "spans": spans}


def test_esa_hands_its_spans_texts_and_documents_to_the_results(client_of, organiser, documents):
    campaign = new_campaign(organiser, documents, protocol="esa", whole_documents=True)
    annotator = new_annotator(organiser, campaign, "A1")
    rate_batch(annotator, careful)
    assert (annotator.verdict, annotator.reliability["found"]) == ("reliable", 1)
    dashboard = client_of(organiser).get(campaign.get_absolute_url()).text
    assert "Marked the damage in 100%" in dashboard
    assert dashboard.count("20 / 20") == 4

    ratings = list(ratings_of(campaign))
    twins = {(each.system, each.segment): each.text for each in ratings if each.kind == "output"}
    assert all([r.domain, r.document] == DOCUMENTS[int(r.segment) - 1] for r in ratings)
    copies = [each for each in ratings if each.kind == "degraded"]
    assert len(copies) >= 10
    for copy in copies:
        (marked,), twin = json.loads(copy.spans), twins[copy.system, copy.segment]
        assert copy.damage == "{start}-{end}".format(**marked)
        assert twin.startswith(copy.text[: marked["start"]])
        assert twin.endswith(copy.text[marked["end"] :])


def test_lower_scores_without_the_marks_send_the_documents_back(organiser, documents):
    campaign = new_campaign(organiser, documents, protocol="esa", whole_documents=True)
    lazy, other = (new_annotator(organiser, campaign, name) for name in ("A1", "A2"))
    first = rate_batch(lazy, lambda item: careful(item) | {"spans": []})
    assert lazy.verdict == "unreliable"
    second = rate_batch(other, careful)
    assert other.verdict == "reliable"

    def outputs(batch):
        screens = [[item.content for item in s] for s in screens_of(batch) if s[0].kind == "output"]
        return sorted(json.dumps(screen, sort_keys=True) for screen in screens)

    assert outputs(first) == outputs(second)


@pytest.mark.parametrize("protocol", ["direct", "contrastive", "esa", "contrastive-esa", "mqm"])
def test_a_browser_gets_passages_in_context_and_no_hint(client, organiser, documents, protocol):
    campaign = new_campaign(organiser, documents, protocol=protocol, whole_documents=True)
    link = new_annotator(organiser, campaign, "A1").get_absolute_url()
    assert state_of(client.get(link))["screens"]
    client.post(link)
    sources = Texts.objects.get(pk=documents.pk).sources
    for screen in state_of(client.get(link))["screens"]:
        contents = screen["contents"]
        assert set().union(*contents) <= {"source", "text", "row", "before", "after"}
        shown = [
            *(source for source, _ in contents[0].get("before", [])),
            *{content["row"]: content["source"] for content in contents}.values(),
            *(source for source, _ in contents[-1].get("after", [])),
        ]
        assert shown in (sources[:12], sources[12:16], sources[16:])


def test_a_shown_term_comes_with_its_place(organiser, documents):
    campaign = new_campaign(organiser, documents, protocol="esa", shows_terms=True)
    items = campaign.batches.get().items.filter(sentence=0, kind="output")
    content = items.get(systems="Reference").content
    [[(start, end)]] = content["places"]
    assert content["terms"] == [f"absent / {content['text'][start:end]}"]
    assert items.get(systems="Uji").content["places"] == [[]]


@pytest.mark.parametrize(
    ("protocol", "answer", "reason"),
    [
        ("esa", 50, "not be read"),
        ("esa", {"spans": []}, "whole number"),
        ("esa", {"score": 101, "spans": []}, "0–100"),
        ("esa", {"score": 5, "spans": [span(0, 999)]}, "part of its text"),
        ("esa", {"score": 5, "spans": [span(2, 2)]}, "part of its text"),
        ("esa", {"score": 5, "spans": [span(0, 2, "fatal")]}, "minor or major"),
        ("esa", {"score": 5, "spans": [span(0, 2, in_source=True)]}, "not be read"),
        ("mqm", {"spans": None}, "not be read"),
        ("mqm", {"spans": [span(0, 2)]}, "categories"),
    ],
)
def test_an_answer_that_fits_no_text_is_refused(organiser, test_set, protocol, answer, reason):
    campaign = new_campaign(organiser, test_set, protocol=protocol, sentences=1)
    take_batch(annotator := new_annotator(organiser, campaign, "A1"))
    assert reason in send(annotator, answers=[answer]).json()["detail"]


def test_an_organiser_sets_mqms_categories_and_weights(client_of, organiser, test_set):
    client = client_of(organiser)
    form = client.get(NEW).context["form"]
    assert "whole_documents" not in form.fields
    choices = {field.name: field.value() for field in form if field.value() is not None}
    typed = "用語/<b>，２，１０\r\n\r\nFluency/Punctuation\r\nTone\t.5\t3\t"
    client.post(NEW, choices | {"protocol": "mqm", "mqm-categories": typed})
    annotator = new_annotator(organiser, Campaign.objects.get(), "A1")
    batch = take_batch(annotator)
    assert "&lt;b&gt;</button>" in client.get(annotator.get_absolute_url()).text
    spans = [
        span(0, 2, category="用語/<b>", in_source=True),
        span(None, None, "minor", category="Tone"),
        span(0, 1, "minor", category="Fluency/Punctuation"),
    ]
    assert send(annotator, answers=[{"spans": spans}]).status_code == 204
    item = batch.items.get(screen=0)
    assert (item.score, item.data) == (10.6, {"spans": spans})


def test_mqm_on_documents_ranks_the_fewest_errors_first(client_of, organiser, documents):
    errors = {"Reference": 0, "Uji": 1, "Daigo": 2, "Hiei": 3}

    def judge(item):
        slips = [span(0, 1, "minor", category="Other")] * errors[item.systems]
        return {"spans": slips + [span(*d, category="Other") for d in [item.damage] if d]}

    campaign = new_campaign(organiser, documents, protocol="mqm", whole_documents=True)
    rate_batch(new_annotator(organiser, campaign, "A1"), judge)
    client_of(organiser).get(f"/tasks/kyoto/human/campaigns/{campaign.pk}/")
    update_ranking(Evaluation.objects.get())
    ranking = Evaluation.objects.get().ranking
    assert ranking["method"] == "wmt24"
    assert [(each["name"], each["mean"]) for each in ranking["systems"]] == list(errors.items())
    page = client_of(organiser).get(Evaluation.objects.get().url("human:annotators")).text
    assert "Damage marked" in page and ">100%<" in page
    assert "with all its sentences" in client_of(organiser).get(campaign.get_absolute_url()).text


@pytest.mark.parametrize(
    "typed", ["", "A, 1", "A, 0,1, 5", "A 1 5", "A, -1, 5", "A, nan, 5", ", 1, 5", "A\na"]
)
def test_unclear_categories_are_refused(typed):
    with pytest.raises(ValidationError):
        CategoriesField().clean(typed)


@pytest.mark.parametrize(("language", "first"), [("en", "Accuracy/"), ("ja", "正確さ/")])
def test_the_standard_categories_are_offered_in_the_organisers_language(language, first):
    with translation.override(language):
        offered = CategoriesField().initial()
        assert offered.startswith(first) and CategoriesField().clean(offered) == STANDARD
    assert len(STANDARD) == 22 and ["Source error", 0, 0] in STANDARD


def test_a_category_added_to_a_group_in_japanese_joins_that_group():
    with translation.override("ja"):
        assert CategoriesField().clean("用語/表記揺れ") == [["Terminology/表記揺れ", 1, 5]]
        assert grouped(["Terminology/表記揺れ"]) == [
            ("用語", [("Terminology/表記揺れ", "表記揺れ")])
        ]


def test_categories_without_a_group_come_last():
    assert [group for group, _ in grouped(["A/a", "Other", "B/b"])] == ["A", "B", ""]


def test_a_campaign_keeps_the_documents_that_it_opened_with(organiser, documents):
    campaign = new_campaign(organiser, documents, protocol="esa", whole_documents=True)
    rate_batch(new_annotator(organiser, campaign, "A1"), careful)
    texts = Texts.objects.get(pk=documents.pk)
    texts.documents = [["later", "all"]] * len(DOCUMENTS)
    set_texts(documents.track, documents.phase, texts, None)
    sources.adopt_campaigns(campaign.task)
    ratings = sources.ratings_of(Evaluation.objects.get())
    assert ratings.domain.present() and set(ratings.domain.present()) <= {"news", "talk"}
    assert "all" not in ratings.document.present()


def test_each_lesson_names_one_place_in_every_language():
    for lesson in filter(lambda lesson: lesson.wrong, LESSONS):
        flawed = lesson.example.flawed
        assert all(text.count(lesson.wrong[language]) == 1 for language, text in flawed.items())
