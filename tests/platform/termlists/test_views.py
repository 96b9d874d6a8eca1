import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.platform.termlists.drafts import GLOSSARY, glossary_draft, scores, stored, terms_of, work
from tests.platform.world import attachment, change, run_jobs
from yakugo.formats.files import File
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import LogEntry, Texts
from yakugo_platform.termlists import drafting
from yakugo_platform.termlists.models import Draft


@pytest.fixture
def client(client_of, organiser):
    return client_of(organiser)


def test_from_a_glossary_in_shift_jis_to_published_files(client, test_set):
    page = test_set.url("termlists:draft")
    assert "Make term lists" in client.get(reverse("termlists:index", args=["kyoto"])).text
    glossary = attachment(GLOSSARY.data.decode().encode("cp932"), "glossary.csv")
    fields = {"method": "glossary", "glossary": glossary, "encoding": "cp932"}
    assert "Queued" in client.post(page, fields, follow=True).text
    run_jobs()
    assert "publishing removes: 1." in client.get(page).text
    names = ("terms.dic", "term-pairs.jsonl")
    drafted = [client.get(test_set.url("termlists:file", name)).text for name in names]
    assert drafted[0].endswith("\n\nKyoto\n\ngarden\n\n")
    published = client.post(test_set.url("termlists:act"), {"action": "publish"}, follow=True)
    assert "Published on" in published.text
    assert [client.get(test_set.url("tasks:data", name)).text for name in names] == drafted


@pytest.mark.parametrize(
    ("method", "field", "data", "cause"),
    [
        ("glossary", None, b"", "Choose a glossary"),
        ("glossary", "glossary", b"PK\x03\x04", "bad.txt: It is a workbook"),
        ("propose", "training", b"only one side\n", "bad.txt: It has no sentence pairs"),
    ],
)
def test_a_wrong_file_is_refused_on_the_form(client, test_set, method, field, data, cause):
    fields = {"method": method} | ({field: attachment(data, "bad.txt")} if field else {})
    assert cause in client.post(test_set.url("termlists:draft"), fields).text
    assert not Draft.objects.exists()


def test_a_threshold_out_of_range_is_refused(client, draft, test_set):
    fields = {"action": "check", "checkers": 2, "threshold": 101}
    assert "from 0 to 100" in client.post(test_set.url("termlists:act"), fields).text
    assert not test_set.campaigns.exists()


def buttons(client, draft):
    """The hidden fields that each button on the draft's page would send, by its action."""
    found = {}
    for form in re.findall(r"(?s)<form.*?</form>", client.get(draft.get_absolute_url()).text):
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
        for action in re.findall(r'name="action" value="(\w+)"', form):
            found[action] = {name: unescape(value) for name, value in hidden} | {"action": action}
    return found


def test_only_what_would_be_allowed_is_offered(client, viewer, draft):
    assert set(buttons(client, draft)) == {"discard", "edit", "check", "publish"}
    checking = drafting.open_checking(viewer, draft, "Checking", 1, 50)
    assert set(buttons(client, draft)) == {"discard", "threshold"}
    work(viewer, checking, "A", scores())
    assert set(buttons(client, draft)) == {"discard", "threshold", "publish"}
    change(viewer.task, frozen_at=timezone.now())
    assert buttons(client, draft) == {}


def test_a_stale_page_changes_nothing(client, viewer, draft, test_set):
    work(viewer, drafting.open_checking(viewer, draft, "Checking", 1, 50), "A", scores(Kyoto=60))
    act, stale, before = test_set.url("termlists:act"), buttons(client, draft), terms_of(test_set)
    saved = client.post(act, stale["threshold"] | {"threshold": 70}, follow=True)
    assert "threshold is saved" in saved.text
    assert LogEntry.objects.latest("pk").changes == [["threshold", 50, 70]]
    assert "is now: 70" in client.post(act, stale["threshold"] | {"threshold": 40}).text
    assert "Nothing was published" in client.post(act, stale["publish"]).text
    assert (Draft.objects.get().threshold, terms_of(test_set)) == (70, before)

    client.post(act, buttons(client, draft)["publish"])
    ((_, old, new),) = LogEntry.objects.latest("pk").changes
    assert "Kamo River" in old and "3: 庭 → garden" in new
    drafting.discard_draft(viewer, draft)
    glossary_draft(viewer, test_set)
    assert "has been discarded" in client.post(act, stale["discard"]).text
    assert Draft.objects.exists()


def test_a_glossary_that_finds_nothing_says_why(client, viewer, test_set):
    draft = glossary_draft(viewer, test_set, File("g.csv", "庭,yard\n".encode()))
    assert "its reference lacks “yard”" in client.get(draft.get_absolute_url()).text


def test_only_organisers_reach_a_draft(client_of, participant, draft, test_set):
    client = client_of(participant)
    pages = [("termlists:draft",), ("termlists:file", "terms.dic"), ("termlists:add_term", 1)]
    assert {client.get(test_set.url(*page)).status_code for page in pages} == {403}
    assert client.post(test_set.url("termlists:act"), {"action": "publish"}).status_code == 403


def test_a_term_is_added_to_one_sentence(client, test_set):
    page = test_set.url("termlists:add_term", 2)
    assert "not in the source" in client.post(page, {"source": "寺", "target": "Kyoto"}).text
    assert "is added" in client.post(page, {"source": "京都", "target": "Kyoto"}, follow=True).text
    assert terms_of(test_set)[1:] == [["Kamo River", "Kyoto"], []]
    assert stored(test_set).term_pairs is None
    assert client.get(test_set.url("termlists:add_term", 4)).status_code == 404


def test_the_page_shows_disputes_and_inconsistencies_in_fixed_queries(client, viewer, test_set):
    def page_of(copies):
        references = [["A <b> temple", "Two items"] * copies]
        texts = Texts(sources=["寺"] * 2 * copies, references=references, terms=[[]] * 2 * copies)
        set_texts(test_set.track, test_set.phase, texts, None)
        draft = glossary_draft(viewer, test_set, File("g.csv", "寺,temple\n寺,items\n".encode()))
        checking = drafting.open_checking(viewer, draft, "Checking", 2, 50)
        work(viewer, checking, "A", scores(items=40))
        work(viewer, checking, "B", scores())
        with CaptureQueriesContext(connection) as queries:
            response = client.get(draft.get_absolute_url() + "&show=disputed")
        count = len(queries)
        drafting.discard_draft(viewer, draft)
        return response, count

    (_, few), (response, many) = page_of(1), page_of(8)
    assert few == many
    assert [sentence.number for sentence in response.context["page"]] == list(range(2, 17, 2))
    assert "items</span> <small>8</small>" in response.text
