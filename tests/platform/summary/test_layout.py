import pytest
from django.utils import timezone

from tests.platform.forms import form_fields
from tests.platform.world import change
from yakugo.messages import InputError
from yakugo_platform.summary.layout import Layout, set_layout, stored_layout

EDIT = "/tasks/kyoto/summary/layout/"
GERMAN = {"name-3": "German", "tracks-3": ["de-noterm", "de-proper"], "order_by": "3"}


@pytest.fixture
def desk(boards, organiser, client_of):
    return client_of(organiser)


def test_the_form_adds_and_removes_groups(task, desk):
    fields = form_fields(desk.get(EDIT)) | GERMAN | {"tracks-1": [], "weight-term_recall": "0.01"}
    page = desk.post(EDIT, fields, follow=True).text
    assert [g.name for g in stored_layout(task).groups] == ["Proper terms", "No terms", "German"]
    assert "chrF + 0.01 × Term recall, averaged over de-noterm, de-proper." in page
    assert "Other tracks" in page
    logged = task.log.count()
    desk.post(EDIT, form_fields(desk.get(EDIT)))
    assert task.log.count() == logged
    desk.post(EDIT, form_fields(desk.get(EDIT)) | {"defaults": ""})
    assert stored_layout(task) == Layout()


def test_default_names_saved_in_japanese_stay_in_each_readers_language(task, desk):
    japanese = {"Accept-Language": "ja"}
    fields = form_fields(desk.get(EDIT, headers=japanese)) | {"order_by": "1"}
    desk.post(EDIT, fields, headers=japanese)
    assert stored_layout(task).order_by == "Random terms"
    again = form_fields(desk.get(EDIT, headers=japanese))
    assert (again["name-1"], again["order_by"]) == (fields["name-1"], fields["order_by"])
    assert "正しい用語" in desk.get("/tasks/kyoto/summary/", headers=japanese).text
    assert "正しい用語" not in desk.get("/tasks/kyoto/summary/").text


def test_a_stale_page_undoes_nothing(task, desk):
    stale = form_fields(desk.get(EDIT))
    desk.post(EDIT, form_fields(desk.get(EDIT)) | GERMAN)
    refused = desk.post(EDIT, stale | {"metrics": "ter"})
    assert "somebody changed this" in refused.text
    desk.post(EDIT, form_fields(refused))
    assert (stored_layout(task).order_by, stored_layout(task).metrics) == ("German", ["ter"])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tracks-3": "de-proper"}, "Give this group a name."),
        ({"order_by": "3"}, "Choose a group that has tracks."),
        (GERMAN | {"name-3": "No  terms"}, "Two groups are named"),
        (GERMAN | {"name-3": "a\x07"}, "control characters"),
        ({"weight-chrf": "nan"}, "Enter a number."),
    ],
)
def test_the_form_names_a_fault(task, desk, fields, cause):
    assert cause in desk.post(EDIT, form_fields(desk.get(EDIT)) | fields).text
    assert stored_layout(task) is None


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"groups": [{"name": "All", "tracks": ["fr"]}]}, "“fr”, which is not a track"),
        ({"groups": [{"name": "All", "tracks": []}]}, "has no tracks"),
        ({"metrics": ["bleu"]}, "No track reports BLEU"),
        ({"order_by": "All"}, "it is no group"),
    ],
)
def test_a_layout_must_fit_the_task(task, boards, given, cause):
    with pytest.raises(InputError, match=cause):
        set_layout(task, None, Layout(**given))


def test_only_organisers_change_it_and_only_until_the_freeze(task, boards, participant, organiser):
    with pytest.raises(InputError, match="organisers"):
        set_layout(task, participant, Layout(metrics=["ter"]))
    change(task, frozen_at=timezone.now())
    with pytest.raises(InputError, match="frozen"):
        set_layout(task, organiser, Layout(metrics=["ter"]))
