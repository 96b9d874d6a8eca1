import re

import polib
import pytest

from tests.platform.world import GOOD, attachment
from yakugo_platform.web.management.commands.translations import CATALOGUE

SLOTS = re.compile(r"%\(\w+\)\w|\{\w+[^}]*\}|</?\w+")


@pytest.fixture(scope="module")
def entries():
    return polib.pofile(str(CATALOGUE))


def japanese(entry):
    return entry.msgstr or entry.msgstr_plural[0]


def test_every_translation_keeps_its_placeholders_and_tags(entries):
    for entry in entries:
        english = entry.msgid_plural or entry.msgid
        assert set(SLOTS.findall(japanese(entry))) == set(SLOTS.findall(english)), english


def test_the_compiled_catalogue_is_current(entries):
    def table(catalogue):
        return {(entry.msgctxt, entry.msgid): japanese(entry) for entry in catalogue}

    assert table(polib.mofile(str(CATALOGUE.with_suffix(".mo")))) == table(entries)


def test_a_page_and_the_librarys_refusal_arrive_in_japanese(participant, test_set, client_of):
    browser = client_of(participant)
    browser.post("/language/", {"language": "ja"})
    page = browser.post("/tasks/kyoto/tracks/ja-en/upload/", {"file": attachment(GOOD[:2])})
    assert '<html lang="ja">' in page.text
    assert "リーダーボード" in page.text
    assert "テストセット" in page.context["form"].non_field_errors()[0]
