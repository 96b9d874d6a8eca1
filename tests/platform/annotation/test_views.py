import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.platform.annotation.campaigns import careless, new_annotator, new_campaign, rate_batch
from tests.platform.world import change, join
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.teams.models import Team

INDEX, NEW = "/tasks/kyoto/campaigns/", "/tasks/kyoto/campaigns/new/"


@pytest.fixture
def client(client_of, organiser):
    return client_of(organiser)


@pytest.fixture
def choices(client, test_set):
    """What the form holds at first."""
    form = client.get(NEW).context["form"]
    return {field.name: field.value() for field in form if field.value() is not None}


def decide(client, campaign, decision):
    return client.post(f"{campaign.get_absolute_url()}decide/", {"decision": decision})


def test_the_form_shows_its_cost_and_opens_that_campaign(client, choices):
    cost = client.post(NEW, choices, headers={"HX-Request": "true"})
    assert "<strong>1.3</strong> annotator hours" in cost.text
    assert not Campaign.objects.exists()
    assert "0 of 200 items" in client.post(NEW, choices, follow=True).text
    assert "Human evaluation of zh-en" in client.get(INDEX).text


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"sentences": 21}, "between 1 and 20 sentences"),
        ({"submissions": [], "rates_reference": ""}, "at least one system"),
        ({"submissions": [], "protocol": "contrastive"}, "at least two systems"),
        ({"ratings_each": "many"}, "whole number"),
    ],
)
def test_the_form_says_what_is_wrong(client, choices, changes, reason):
    for headers in ({}, {"HX-Request": "true"}):
        assert reason in client.post(NEW, choices | changes, headers=headers).text


def test_a_task_without_tracks_says_what_to_do(client):
    assert "Add a track" in client.get(NEW).text


def test_it_warns_while_any_team_can_upload(client, phase, campaign):
    def warnings():
        pages = (NEW, campaign.get_absolute_url())
        return sum("still takes uploads" in client.get(page).text for page in pages)

    assert warnings() == 2
    change(phase, closes=timezone.now() - timedelta(days=1))
    assert warnings() == 0
    phase.extensions.create(team=Team.objects.first(), closes=timezone.now() + timedelta(days=1))
    assert warnings() == 2


def test_only_organisers_reach_campaigns(client_of, task, campaign, first):
    outsider = client_of(join(task, "outsider", "Others"))
    for page in (INDEX, NEW, campaign.get_absolute_url(), f"{campaign.get_absolute_url()}links/"):
        assert outsider.get(page).status_code == 403
    assert decide(outsider, campaign, f"revoke {first.pk}").status_code == 403


def test_names_stay_text_and_a_repeated_one_invites_nobody(client, campaign):
    page = client.post(campaign.get_absolute_url(), {"names": "<b>\r\n\r\n 50%_x "}, follow=True)
    assert "&lt;b&gt;" in page.text
    assert "<b>" not in page.text
    again = client.post(campaign.get_absolute_url(), {"names": "New\n50%_X"})
    assert "cannot both be called" in again.text
    assert [annotator.name for annotator in campaign.annotators.all()] == ["<b>", "50%_x"]


def test_the_links_that_work_download_with_names_as_text(client, organiser, campaign, first):
    link = new_annotator(organiser, campaign, "=SUM(1)").get_absolute_url()
    decide(client, campaign, f"revoke {first.pk}")
    table = client.get(f"{campaign.get_absolute_url()}links/").content.decode("utf-8-sig")
    assert table == f"name,link\n'=SUM(1),http://testserver{link}\n"


def test_leaving_out_is_shown_reversible_and_logged(client, task, campaign, first):
    rate_batch(first, careless)
    page = client.get(campaign.get_absolute_url()).text
    assert all(word in page for word in ("Unreliable", "Left out", "Count anyway", "12.0"))
    decide(client, campaign, f"count {first.pk}")
    assert "Left out" not in client.get(campaign.get_absolute_url()).text
    assert "Counted" in task.log.last().message["template"]


def test_only_a_campaign_without_answers_can_be_deleted(client, organiser, campaign, first):
    rate_batch(first, screens=1)
    unused = new_campaign(organiser, campaign.test_set)
    rate_batch(new_annotator(organiser, unused, "A1"), screens=0)
    assert [decide(client, each, "delete").status_code for each in (campaign, unused)] == [400, 302]
    assert list(Campaign.objects.all()) == [campaign]


def buttons(client, campaign):
    page = client.get(campaign.get_absolute_url()).text
    return {value.split()[0]: value for value in re.findall('name="decision" value="(.*?)"', page)}


def test_each_button_confirms_itself_and_does_nothing_from_a_stale_page(client, campaign, first):
    rate_batch(first, screens=1)
    assert set(buttons(client, campaign)) == {"close", "leave-out", "return", "revoke"}
    for name in ("return", "leave-out", "follow-test", "revoke", "renew", "close", "reopen"):
        value, entries = buttons(client, campaign)[name], campaign.task.log.count()
        for expected in ("notice success", "out of date"):
            assert expected in client.get(decide(client, campaign, value).url).text
            assert campaign.task.log.count() == entries + 1
        assert name not in buttons(client, campaign)


def test_a_stale_page_does_not_revoke_a_link_that_it_never_showed(client, campaign, first):
    stale = buttons(client, campaign)["revoke"]
    for value in (stale, f"renew {first.pk}", stale):
        decide(client, campaign, value)
    assert campaign.annotators.get().revoked_at is None


def test_a_frozen_task_offers_no_change(client, task, campaign, first):
    rate_batch(first, screens=0)
    change(task, frozen_at=timezone.now())
    assert buttons(client, campaign) == {}
    pages = "".join(client.get(page).text for page in (INDEX, NEW, campaign.get_absolute_url()))
    assert not re.search(f'Make links|Open the campaign|href="{NEW}"', pages)


def test_a_frozen_task_keeps_its_rulings(client, task, campaign, first):
    change(task, frozen_at=timezone.now())
    assert decide(client, campaign, f"leave-out {first.pk}").status_code == 403


def test_queries_do_not_grow_with_annotators_or_campaigns(client, organiser, test_set):
    campaign = new_campaign(organiser, test_set, ratings_each=4)

    def queries(names):
        for name in names:
            rate_batch(new_annotator(organiser, campaign, name), screens=1)
            new_campaign(organiser, test_set, sentences=1)
        with CaptureQueriesContext(connection) as captured:
            for page in (INDEX, campaign.get_absolute_url()):
                client.get(page)
        return len(captured)

    assert queries("a") == queries("bcd")
