from collections import Counter
from uuid import uuid4

import pytest

from tests.platform.annotation.campaigns import add_entry, careless, new_campaign, rate_batch
from tests.platform.world import change
from yakugo.messages import InputError
from yakugo_platform.annotation.demo import demo_link
from yakugo_platform.annotation.designing import Design, default_submissions
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.ratings import ratings_of
from yakugo_platform.refusals import Forbidden
from yakugo_platform.submissions.stored import lines_of
from yakugo_platform.tasks.models import Texts
from yakugo_platform.tasks.texts import texts_of


def store(test_set, **texts):
    Texts.objects.filter(pk=test_set.pk).update(**texts)
    change(test_set, revision=uuid4())


def test_a_batch_has_80_outputs_and_20_controls(campaign):
    kinds = Counter(campaign.batches.get().items.values_list("kind", flat=True))
    assert kinds == {"output": 80, "repeat": 5, "reference": 5, "degraded": 10}
    assert [system.name for system in campaign.systems.all()] == [
        "Reference",
        "Daigo",
        "Hiei",
        "Uji",
    ]


def test_the_default_systems_are_primaries_those_put_forward_and_baselines(test_set):
    replaced, hiei, uji = test_set.submissions.order_by("pk")
    lines = lines_of(replaced)
    forward = add_entry(test_set, replaced.team, lines, "Forward", for_human_evaluation=True)
    latest = add_entry(test_set, replaced.team, lines, "Latest")
    baseline = add_entry(test_set, None, lines, "leca")
    add_entry(test_set, uji.team, lines, "Broken", status="failed", for_human_evaluation=True)
    assert default_submissions(test_set) == [e.pk for e in (hiei, uji, forward, latest, baseline)]


def test_entries_with_one_name_stay_apart(test_set):
    lines = lines_of(test_set.submissions.first())
    entries = [add_entry(test_set, None, lines, name) for name in ("leca", "leca", "Reference")]
    systems = Design(test_set, entries, 5).systems
    assert list(systems.values()) == [None, *entries]


@pytest.mark.parametrize("protocol", ["direct", "contrastive"])
def test_the_cost_is_that_of_the_campaign_that_follows(organiser, test_set, protocol):
    choices = {"sentences": 17, "ratings_each": 3, "protocol": protocol, "seed": 5}
    cost = Design(test_set, list(test_set.submissions.order_by("pk")), **choices).cost()
    campaign = new_campaign(organiser, test_set, **choices)
    assert (cost.ratings, cost.batches) == (Item.objects.count(), campaign.batches.count())
    assert cost.hours == pytest.approx(cost.ratings * 23 / 3600)


def test_terms_are_shown_only_when_asked_for(organiser, test_set, campaign):
    assert set(campaign.batches.get().items.first().content) == {"source", "text"}
    with_terms = new_campaign(organiser, test_set, shows_terms=True)
    assert all(item.content["terms"] for item in with_terms.batches.get().items.all())


def test_a_missing_reference_is_neither_rated_nor_a_control(organiser, test_set):
    (lines,) = texts_of(test_set).references
    store(test_set, references=[[""] * 12 + lines[12:], [""] * 10 + lines[10:12] + [""] * 8])
    rated = new_campaign(organiser, test_set)
    assert (rated.options["sentences"], Item.objects.filter(sentence__lt=10).count()) == (10, 0)
    assert new_campaign(organiser, test_set, rates_reference=False).options["sentences"] == 20
    assert all(item.content["text"] for item in Item.objects.all())


def test_a_campaign_keeps_the_texts_that_it_started_with(test_set, campaign, first):
    (lines,) = texts_of(test_set).references
    store(test_set, references=[["changed since then"] * 20])
    test_set.submissions.get(name="Uji").delete()
    rate_batch(first, careless)
    again = campaign.batches.get(annotator=None).items.all()
    controls = [(item.sentence, item.content["text"]) for item in again if item.kind == "reference"]
    assert [text == lines[sentence] for sentence, text in controls] == [True] * 5
    assert not any("changed" in item.content["text"] for item in again)
    assert [s.name for s in campaign.systems.all() if s.is_reference] == ["Reference"]
    assert "Uji" in ratings_of(campaign).system.names


def test_a_refused_campaign_leaves_nothing(organiser, participant, test_set):
    with pytest.raises(InputError, match="at most 200,000"):
        new_campaign(organiser, test_set, ratings_each=5000)
    with pytest.raises(Forbidden):
        new_campaign(participant, test_set)
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("protocol", ["direct", "esa"])
def test_the_demo_opens_one_campaign_even_before_scoring(
    client, task, organiser, test_set, protocol
):
    test_set.submissions.update(status="queued")
    path = demo_link(task, organiser, protocol)
    assert demo_link(task, organiser, protocol) == path
    assert Campaign.objects.get().systems.count() == 4
    assert client.get(path).status_code == 200
