import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.platform.world import GOOD, SENTENCES, attachment, change, scored_entry
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.participating import uploading
from yakugo_platform.participating.models import CheckedFile
from yakugo_platform.submissions.models import Submission
from yakugo_platform.tasks.models import Texts

FORM = "/tasks/kyoto/tracks/ja-en/upload/"


@pytest.fixture
def browser(participant, test_set, client_of):
    return client_of(participant)


def check(browser, lines=GOOD, **fields):
    return browser.post(FORM, {"file": attachment(lines), "check": "", **fields}).url


def test_every_failure_is_shown_near_misses_first(browser, participant, test_set):
    terms = [[f"=Gate-{n}"] for n in range(120)]
    references = [f"This is the old {term} of the temple." for [term] in terms]
    texts = Texts(sources=["寺の門。"] * 120, references=[references], terms=terms)
    test_set = set_texts(test_set.track, test_set.phase, texts, None)
    lines = ["It is a door."] * 70 + [line.replace("-", " - ") for line in references[70:107]]
    lines += references[107:]
    in_order = [*range(71, 108), *range(1, 71)]
    entry = scored_entry(participant, test_set, lines)
    for address in (check(browser, lines), entry.get_absolute_url()):

        def numbers(address=address, **query):
            return [card["number"] for card in browser.get(address, query).context["sentences"]]

        assert numbers() + numbers(page=2) + numbers(page=3) == in_order
        assert numbers(show="near") == in_order[:37]
        assert numbers(term="=Gate-5") == [6]
        rows = list(csv.DictReader(browser.get(f"{address}misses.csv").text.splitlines()))
        assert [int(row["line"]) for row in rows] == in_order
        assert list(rows[0].values()) == ["71", "'=Gate-70", "'=Gate - 70", "spaces"]


def test_a_checked_file_is_uploaded_once_without_being_chosen_again(browser):
    data = "\r\n".join(GOOD).encode("utf-16")
    address = check(browser, data, encoding="utf-16", method="Beam search")
    check(browser, ["Another", "file", "since."])
    assert "Beam search" in browser.get(address).text
    assert not Submission.objects.exists()
    places = {browser.post(address, {"name": "Checked"}).url for _ in range(2)}
    entry = Submission.objects.get()
    assert places == {entry.get_absolute_url()}
    assert (entry.name, bytes(entry.upload.data), entry.upload.lines) == ("Checked", data, GOOD)


@pytest.mark.parametrize("lines", [SENTENCES.sources, ["", "", ""]], ids=["source", "blank"])
def test_a_wrong_file_spends_no_upload_until_that_is_confirmed(browser, lines):
    address = browser.post(FORM, {"file": attachment(lines)}).url
    page = browser.post(address, {"name": ""}).text
    assert "This seems to be the wrong file" in page and "notice success" not in page
    assert not Submission.objects.exists()
    browser.post(address, {"anyway": ""})
    assert Submission.objects.get().upload.lines == lines


def test_a_checked_file_is_held_to_the_deadline_and_to_its_sender(browser, phase, rival, client_of):
    address = check(browser)
    assert client_of(rival).get(address).status_code == 400
    change(phase, closes=timezone.now())
    page = browser.post(address, {"name": "Late"}).text
    assert "The deadline passed" in page and "Upload this file" not in page
    assert not Submission.objects.exists()


def test_only_a_few_recent_checks_are_kept(browser):
    addresses = [check(browser) for _ in range(uploading.CHECKS_KEPT_EACH + 1)]
    assert "no longer kept" in browser.get(addresses[0]).text
    assert browser.get(addresses[1]).status_code == 200
    CheckedFile.objects.update(created_at=timezone.now() - timedelta(days=2))
    check(browser)
    assert CheckedFile.objects.count() == 1
