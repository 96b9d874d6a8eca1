from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yakugo.messages import InputError
from yakugo.termlists.glossary_files import glossary_entries

ENTRIES = [("燃料電池", "fuel cell"), ("半導体レーザ", "laser, semiconductor")]
TBX_2008 = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX"><text><body>
  <termEntry>
    <langSet xml:lang="en-US">
      <tig><term>fuel cell</term></tig>
      <tig><term>fuel battery</term>
        <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
    </langSet>
    <langSet xml:lang="ja-JP">
      <ntig><termGrp><term>燃料<hi>電池</hi></term></termGrp></ntig>
    </langSet>
    <langSet xml:lang="de"><tig><term>Brennstoffzelle</term></tig></langSet>
  </termEntry>
  <termEntry><langSet xml:lang="en"><tig><term>untranslated</term></tig></langSet></termEntry>
</body></text></martif>"""
TBX_2019 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
  <langSec xml:lang="ja"><termSec><term>燃料電池</term></termSec></langSec>
  <langSec xml:lang="en">
    <termSec><term>fuel cell</term></termSec><termSec><term>FC</term></termSec>
  </langSec>
</conceptEntry></body></text></tbx>"""


def entries(text, languages=("ja", "en")):
    return glossary_entries(text.encode(), languages)


@pytest.mark.parametrize(
    "text",
    [
        '燃料電池,fuel cell\n半導体レーザ,"laser, semiconductor"\n',
        '\ufeff"日本語","英語",\r\n"燃料電池","fuel cell",\r\n'
        '"半導体レーザ","laser, semiconductor",',
        "fuel cell\t燃料電池\nlaser, semiconductor\t半導体レーザ\n",
        "Terms;\n;\nEnglish (US);JA\nfuel cell;燃料電池\n;\nlaser, semiconductor;半導体レーザ\n",
        "note\ten\tja\nnew\tfuel cell\t燃料電池\nold\tlaser, semiconductor\t半導体レーザ\n",
        "T1\tねんりょうでんち\t燃料電池\tfuel cell\n"
        "T2\tはんどうたい\t半導体レーザ\tlaser, semiconductor\tx",
        '燃料電池,"fuel\ncell"\n未訳,\n半導体レーザ , "laser, semiconductor"\n',
    ],
    ids=["bare", "Excel", "swapped", "title", "notes", "readings", "untidy"],
)
def test_every_form_of_a_sheet_gives_the_same_entries(text):
    assert entries(text) == ENTRIES


def test_a_header_that_names_no_language_does_not_hide_the_columns():
    assert ("fuel cell", "燃料電池") in entries("用語,訳\n燃料電池,fuel cell\n", ("en", "ja"))


def test_a_header_decides_between_languages_of_one_script():
    assert entries("中文,日本語\n图书馆,図書館\n", ("ja", "zh")) == [("図書館", "图书馆")]
    assert entries("de,en\nHaus,house\n", ("en", "de")) == [("house", "Haus")]


def test_tbx_gives_every_current_term_of_a_concept():
    assert entries(TBX_2008) == [("燃料電池", "fuel cell")]
    assert entries(TBX_2019) == [("燃料電池", "fuel cell"), ("燃料電池", "FC")]


def test_tbx_declares_its_own_encoding():
    data = TBX_2008.replace("UTF-8", "UTF-16").encode("utf-16")
    assert glossary_entries(data, ("en", "ja")) == [("fuel cell", "燃料電池")]


def test_tbx_cannot_pull_in_another_file(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("hidden")
    doctype = f'<!DOCTYPE tbx [<!ENTITY x SYSTEM "{private.as_uri()}">]>'
    assert "hidden" not in str(entries(doctype + TBX_2019.replace("FC", "&x;")))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "no entry with a term in both ja and en"),
        ("燃料電池\n半導体\n".encode(), "no entry"),
        (b"house,Haus\nbridge,Bruecke\n", "one column in ja and one in en"),
        ("燃料電池,fuel cell".encode("shift_jis"), "Line 1 is not valid UTF-8"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (TBX_2019[:-20].encode(), "not well-formed XML at line 6"),
        (TBX_2019.replace('"ja"', '"zh"').encode(), "no entry"),
    ],
)
def test_refusals_name_their_cause(data, reason):
    with pytest.raises(InputError, match=reason):
        glossary_entries(data, ("ja", "en"))


PIECES = [*',\t\n";', "ja", "en", "橋", "bridge", "<tbx>", "</tbx>", "<term>", TBX_2019]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join))
def test_any_text_gives_entries_or_a_refusal(text):
    with suppress(InputError):
        assert all(source and target for source, target in entries(text))
