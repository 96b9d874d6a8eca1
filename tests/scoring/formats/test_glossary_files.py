from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yakugo.formats.glossary_files import glossary_entries
from yakugo.messages import InputError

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
        (TBX_2019.replace('"ja"', '"zh"').encode(), "no entry in ja. Its languages are zh, en"),
        (b"<?xml version='1.0'?><tmx/>", "has no entry of TBX"),
        ("en,ja,status\nbridge,橋,Obsolete\n".encode(), "forbidden or the like: 2"),
    ],
)
def test_refusals_name_their_cause(data, reason):
    with pytest.raises(InputError, match=reason):
        glossary_entries(data, ("ja", "en"))


TABLES = {
    "DeepL": '"pump","Pumpe","EN","DE"\n"Ventil","valve","DE","EN"\n"pump","pompe","EN","FR"\n',
    "DeepL, headed": "Source,Target,From,To\npump,Pumpe,en,de\nvalve,Ventil,en,de\n",
    "languages first": "ＥＮ,ＤＥ,pump,Pumpe\nDE,EN,Ventil,valve\n",
    "IATE": "E_ID|E_DOMAINS|L_CODE|T_TERM|T_TYPE|T_EVALUATION\n"
    "7|energy;water, rivers|de|Pumpe|Term|Preferred\n7|energy;water, rivers|en|pump|Term|\n"
    "7|energy;water, rivers|de|Pumpwerk|Term|Obsolete\n7|energy|fr|pompe|Term|\n"
    "9|industry|en|<i>valve</i>|Term|\n9|industry|de|Ventil|Term|Admitted\n",
    "names": "No,French,German,English\n1,pompe,Pumpe,pump\n2,vanne,Ventil,valve\n",
    "own names": "ID;Deutsch;Englisch\nT1;Pumpe;pump\nT2;Ventil;valve\n",
    "variants": "de_CH,de-DE,English (US)\nPumpi,Pumpe,pump\nVentil,,valve\n",
    "words": "Domain,German term,term_en\nwater,Pumpe,pump\ngas,Ventil,valve\n",
    "roles": "domain,target,source,status\nwater,Pumpe,pump,\ngas,Ventil,valve,ok\n"
    "gas,Hahn,valve,do not use\n",
    "one name": "Deutsch,Bezeichnung\nPumpe,pump\nVentil,valve\n",
    "Crowdin": "Term [en],Note [en],Status [en],Term [fr],Status [fr],Term [de],Status [de]\n"
    "pump,moves water,PREFERRED,pompe,OBSOLETE,Pumpe,\nvalve,,,,,Ventil,ADMITTED\n"
    "tap,,,,,Hahn,NOT_RECOMMENDED\n",
    "memoQ": "Entry_ID,English,Term_Info,German,Term_Info,German,Term_Info\n"
    "1,pump,CasePermissive,Pumpwerk,HalfPrefix;NonTerm,Pumpe,HalfPrefix\n2,valve,,Ventil,,,\n",
    "Lokalise": "term;description;forbidden;fr;de;de_description\npump;;no;pompe;Pumpe;Wasser\n"
    "valve;;no;;Ventil;\ntap;;yes;;Hahn;\n",
    "bare, with statuses": "tap,Hahn,deprecated\npump,Pumpe,\nvalve,Ventil,\n",
}


@pytest.mark.parametrize("layout", TABLES)
def test_the_tables_of_translation_tools(layout):
    found = [entry for entry in entries(TABLES[layout], ("en", "de")) if entry[1] != "Deutsch"]
    assert found == [("pump", "Pumpe"), ("valve", "Ventil")]


@pytest.mark.parametrize(
    ("text", "languages", "reason"),
    [
        (TABLES["DeepL"], ("en", "ja"), "no entry in ja. Its languages are en, de, fr"),
        (TABLES["IATE"], ("es", "en"), "no entry in es"),
        ("English,German,Notes\npump,Pumpe,new\n", ("en", "fr"), "no entry in fr.*en, de"),
        ("Our terms,2026\nen,zh-CN\nfile,文件\n", ("en", "zh-TW"), "no entry in zh-TW"),
        ("pump,Pumpe,pompe\nvalve,Ventil,vanne\n", ("en", "fr"), "cannot be told"),
        ("pump,насос\nvalve,клапан\n", ("en", "th"), "not both found"),
    ],
)
def test_another_language_is_never_taken_for_the_one_wanted(text, languages, reason):
    with pytest.raises(InputError, match=reason):
        entries(text, languages)


@pytest.mark.parametrize(("code", "term"), [("ko", "강"), ("hi", "नदी"), ("ru", "река")])
def test_columns_without_a_header_are_told_by_any_script(code, term):
    assert entries("река,강,river,नदी\n", ("en", code)) == [("river", term)]


def test_variants_stay_apart():
    text = "en,zh-CN,繁體中文\nsoftware,软件,軟體\nmouse,,滑鼠\n"
    assert entries(text, ("en", "zh")) == [("software", "软件")]
    assert entries(text, ("en", "zh-TW")) == [("software", "軟體"), ("mouse", "滑鼠")]
    assert entries(text, ("zh-CN", "zh-TW")) == [("软件", "軟體")]


@pytest.mark.parametrize(
    ("note", "is_kept"),
    [
        ('<termNote type="administrativeStatus">notRecommended</termNote>', False),
        ('<termNote type="normativeAuthorization">supersededTerm</termNote>', False),
        ('<termNote type="forbidden">true</termNote>', False),
        ('<descripGrp><descrip type="Status"> Do not use </descrip></descripGrp>', False),
        (
            '<m:administrativeStatus xmlns:m="m">deprecatedTerm-admn-sts</m:administrativeStatus>',
            False,
        ),
        ("<termStatus>obsolete</termStatus>", False),
        ('<termNote type="forbidden">false</termNote>', True),
        ('<termNote type="exactMatch">true</termNote>', True),
        ('<termNote type="usageNote">Avoid the plural</termNote>', True),
        ('<descrip type="definition">Obsolete</descrip>', True),
    ],
)
def test_a_status_in_tbx_is_of_its_term_or_its_whole_concept(note, is_kept):
    found = entries(TBX_2019.replace("FC</term>", f"FC</term>{note}"))
    assert found == [("燃料電池", "fuel cell"), ("燃料電池", "FC")][: 1 + is_kept]
    if not is_kept:
        with pytest.raises(InputError, match="or the like: 3"):
            entries(TBX_2019.replace("<conceptEntry>", f"<conceptEntry>{note}"))


def test_multiterm():
    text = """<mtf><conceptGrp><languageGrp><language lang="JA" type="Japanese"/>
      <termGrp><term>弁</term></termGrp></languageGrp><languageGrp><language lang="EN-GB"/>
      <termGrp><term>tap</term><descripGrp><descrip type="Status">Forbidden</descrip></descripGrp>
      </termGrp><termGrp><term>valve</term></termGrp></languageGrp></conceptGrp></mtf>"""
    assert entries(text) == [("弁", "valve")]


PIECES = [
    *',\t\n";',
    "ja",
    "en",
    "de",
    "term",
    "status",
    "橋",
    "bridge",
    "<tbx>",
    "</tbx>",
    "<term>",
    TBX_2019,
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join))
def test_any_text_gives_entries_or_a_refusal(text):
    with suppress(InputError):
        assert all(source and target for source, target in entries(text))
