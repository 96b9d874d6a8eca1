import pytest
from django.test import Client

from tests.live import DEMO
from tests.platform.annotation.campaigns import new_campaign, rate_batch
from tests.platform.annotation.test_reliability import verdicts
from tests.platform.annotation.test_work_views import send, state_of
from yakugo_platform.annotation.demo import demo_link
from yakugo_platform.annotation.forms import CampaignForm
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.pool import take_batch
from yakugo_platform.annotation.ratings import ratings_of
from yakugo_platform.annotation.registry import PROTOCOLS
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.computing import update_ranking
from yakugo_platform.operations.backups.restoring import restore_backup
from yakugo_platform.operations.backups.writing import back_up
from yakugo_platform.organising.task_folder import import_task
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import Texts
from yakugo_platform.tasks.texts import texts_of

WRONG_WORDS = {"Reference": 0, "Uji": 1, "Daigo": 2, "Hiei": 3}


@pytest.fixture
def sentences():
    return 1


@pytest.fixture
def campaign(organiser, test_set, sentences):
    choices = {"protocol": "post-editing", "shows_terms": True, "sentences": sentences}
    return new_campaign(organiser, test_set, **choices)


def mend(item):
    words = item.content["text"].split()
    wrong = WRONG_WORDS[item.systems] + 3 * (item.kind == "degraded")
    return {"edited": " ".join(["new"] * wrong + words[wrong:]), "grade": "B", "keystrokes": wrong}


def leave(item):
    return {"edited": item.content["text"]}


@pytest.mark.parametrize("sentences", [6])
def test_post_edits_reach_the_dashboard_and_the_ranking(client_of, organiser, campaign, first):
    rate_batch(first, mend)
    assert verdicts(first) == {"reliable"}
    rating = next(r for r in ratings_of(campaign) if (r.system, r.kind) == ("Daigo", "output"))
    assert rating.edited.split() == ["new", "new", *rating.text.split()[2:]]
    assert (rating.score, rating.grade, rating.keystrokes) == (2 / 9, "B", "2")
    assert rating.end - rating.start == pytest.approx(12)
    assert rating.source == texts_of(campaign.test_set).sources[int(rating.segment) - 1]

    client = client_of(organiser)
    dashboard = client.get(campaign.get_absolute_url()).text
    assert all(text in dashboard for text in ("100%", "Drop of 0.333 over 10", "6 / 6"))
    client.get(f"/tasks/kyoto/human/campaigns/{campaign.pk}/")
    update_ranking(Evaluation.objects.get())
    assert [each["name"] for each in Evaluation.objects.get().ranking["systems"]] == [*WRONG_WORDS]


@pytest.mark.parametrize("sentences", [5])
def test_whoever_mends_nothing_is_left_out_and_another_gets_their_work(first, second):
    rate_batch(first, leave)
    assert verdicts(first) == {"unreliable"}
    content = take_batch(second).items.first().content
    assert content["renderings"] == [content["terms"]]


def test_an_edit_is_stored_as_a_clean_line_with_its_time(client, first):
    take_batch(first)
    answers = [{"edited": " か\u3099\n</script> ", "grade": "", "keystrokes": 4}]
    assert send(first, answers=answers, seconds=5000).status_code == 204
    item = Item.objects.get(score__isnull=False)
    assert (item.data["edited"], item.score, item.seconds) == ("が </script>", 1, 1200)
    assert state_of(client.get(first.get_absolute_url()))["screens"][0]["answers"] == [item.data]


@pytest.mark.django_db(transaction=True)
def test_a_restore_brings_back_post_edits_and_their_annotator_carries_on(campaign, first, tmp_path):
    edit = {"edited": '訳語\u2028\t\\N "%s" 😀', "grade": "D", "keystrokes": 9}
    rate_batch(first, lambda item: edit, screens=2)
    before = list(ratings_of(campaign))
    back_up(tmp_path / "site.zip")
    rate_batch(first, leave)
    restore_backup(tmp_path / "site.zip", overwrite=True)
    assert list(ratings_of(campaign)) == before
    assert [(r.edited, r.grade, r.keystrokes) for r in before] == [(edit["edited"], "D", "9")] * 2
    screens = state_of(Client().get(first.get_absolute_url()))["screens"]
    assert [screen["answers"] for screen in screens[:3]] == [[edit], [edit], None]
    assert rate_batch(first, mend).is_finished


def test_an_answer_that_does_not_fit_is_refused_with_the_reason(first):
    longest = take_batch(first).items.get(screen=0).content["longest"]
    wrong = [
        ({"edited": " \n"}, "cannot be empty"),
        ({"edited": "a" * (longest + 1)}, f"at most {longest} characters"),
        ({"edited": "a\0"}, "NUL"),
        ({"edited": "a", "grade": "E"}, "not be read"),
        ({"edited": "a", "grade": "A\n"}, "not be read"),
        ({"edited": "a", "keystrokes": -1}, "not be read"),
        ({"edited": None}, "not be read"),
        (70, "not be read"),
    ]
    for answer, reason in wrong:
        assert reason in send(first, answers=[answer]).json()["detail"]
    assert send(first, answers=[{"edited": "a" * longest}]).status_code == 204


@pytest.mark.parametrize(
    ("secret", "is_ticked", "shows_terms"),
    [(False, False, True), (True, False, False), (True, True, True)],
)
def test_terms_are_shown_unless_they_are_kept_from_teams(test_set, secret, is_ticked, shows_terms):
    if secret:
        test_set.track.condition = "noterm"
        test_set.track.save()
        old = texts_of(test_set)
        texts = Texts(sources=old.sources, references=old.references, terms=old.terms)
        test_set = set_texts(test_set.track, test_set.phase, texts, None)
    choices = {field.name: field.value() for field in CampaignForm(test_set)}
    form = CampaignForm(test_set, choices | {"protocol": "post-editing", "shows_terms": is_ticked})
    assert form.is_valid()
    design = form.design()
    screen = design.assessment.plan(design, 1).batches[0].screens[0]
    (item,) = design.assessment.items(design, screen)
    assert {"terms", "listed", "renderings"} & set(item.content) == (
        {"terms", "listed", "renderings"} if shows_terms else set()
    )


def test_the_site_ticks_terms_by_the_tracks_rule(first, test_set):
    test_set.track.match = "lemma"
    test_set.track.save()
    client, url = Client(enforce_csrf_checks=True), f"{first.get_absolute_url()}terms/"

    def ask(terms, text):
        return client.post(url, {"terms": terms, "text": text}, "application/json")

    assert url in client.get(first.get_absolute_url()).text
    assert ask([["cat", "mouse"], ["dog"]], "Two\nmice").json() == {"met": [True, False]}
    assert {ask([[]], "a").status_code, ask([["a"]], "a " * 10**6).status_code} == {400}


@pytest.mark.parametrize("pair", [("en", "ja"), ("ja", "zh-TW"), ("de", "fr")])
def test_each_exercise_has_a_mended_text_that_meets_its_terms(campaign, pair):
    track = campaign.test_set.track
    track.source_language, track.target_language = pair
    first, right, last = (s["contents"][0] for s in PROTOCOLS["post-editing"].practice(campaign))
    assert first["source"] != first["mended"] != first["text"]
    assert right["source"] != right["mended"] == right["text"]
    assert [track.rule.meets(*last["terms"], last[key]) for key in ("text", "mended")] == [0, 1]


def test_the_demo_has_model_written_edits_and_room_for_its_guests(client, organiser):
    task = import_task(DEMO).task
    task.organisers.add(organiser)
    path = demo_link(task, organiser, "post-editing")
    assert demo_link(task, organiser, "post-editing") == path
    campaign = Campaign.objects.get()
    ratings = [rating for rating in ratings_of(campaign) if rating.kind == "output"]
    assert {(r.annotator, r.keystrokes, r.end - r.start) for r in ratings} == {
        ("Model-written edits", "", 0)
    }
    rule, terms = campaign.test_set.track.rule, texts_of(campaign.test_set).terms
    assert [rule.missing(terms[int(r.segment) - 1], r.edited) for r in ratings] == [[]] * 60
    assert campaign.annotators.first().verdict == "reliable"
    assert state_of(client.post(path, follow=True))["batch"] == 1
