import re
import subprocess
import sys

import pytest

from yakugo import languages
from yakugo.languages import (
    best_tags,
    is_language,
    language_code,
    language_name,
    language_pair,
    named_language,
)
from yakugo.messages import InputError
from yakugo.terms import TermRule

SPELLINGS = {
    "ja": ["ja", " JA", "ja-JP", "ja_JP", "jpn", "jp", "Japanese", "jpn_Jpan", "ja_XX"],
    "en": ["enu", "eng_Latn", "ENGLISH", "en_XX", "en-x-legal", "en-EN"],
    "cs": ["ces", "cze", "cs_CZ", "czech", "cz"],
    "ko": ["kor_Hang", "ko-KR"],
    "zh": ["cmn", "chi", "Mandarin"],
    "zh-CN": ["zh_CN", "zh_CN.UTF-8", "Chinese (China)"],
    "zh-TW": ["zh_tw", "ZH-TW", "Chinese (Taiwan)"],
    "zh-Hant": ["zho_Hant", "zh-CHT", "Traditional Chinese", "Chinese, Traditional", "zh-cmn-Hant"],
    "yue": ["zh-yue", "Cantonese"],
    "yue-Hant": ["yue_Hant"],
    "pt-BR": ["pt_br", "Brazilian Portuguese", "Portuguese (Brazil)"],
    "en-US": ["English (US)", "English (United States)"],
    "es-419": ["es_419"],
    "sr-Latn": ["srp_Latn", "sh", "Serbian (Latin)"],
    "ar": ["arb_Arab"],
    "he": ["iw"],
    "bn": ["Bengali", "Bangla"],
    "ca-valencia": ["ca-VALENCIA"],
    "qaa": ["qaa"],
}


@pytest.mark.parametrize("code", SPELLINGS)
def test_spellings_of_a_language(code):
    assert {language_code(spelling) for spelling in [code, *SPELLINGS[code]]} == {code}


@pytest.mark.parametrize("spelling", ["", "j", "de_terms", "en-ja", "English term", "zh-eng"])
def test_what_is_not_a_language_is_refused(spelling):
    with pytest.raises(InputError, match="not a language code"):
        language_code(spelling)


@pytest.mark.parametrize(
    ("spelling", "pair"),
    {
        "ENG_zh": ("en", "zh"),
        "eng-ces": ("en", "cs"),
        "en-DE": ("en", "de"),
        "zh-yue": ("zh", "yue"),
        "English-Thai": ("en", "th"),
        "Serbo-Croatian-English": ("sr-Latn", "en"),
        "en-zh_TW": ("en", "zh-TW"),
        "en-zh-TW": ("en", "zh-TW"),
        "EN-ZH-TW": ("en", "zh-TW"),
        "pt-BR-en": ("pt-BR", "en"),
        "en-fr-ca": ("en", "fr-CA"),
        "en-FR-ca": ("en-FR", "ca"),
        "en_fr-ca": ("en-FR", "ca"),
        "de-ch-fr": ("de-CH", "fr"),
        "en-us-pt-br": ("en-US", "pt-BR"),
        "ja-JP-en-GB": ("ja", "en-GB"),
        "eng_Latn-yue_Hant": ("en", "yue-Hant"),
    }.items(),
)
def test_pairs(spelling, pair):
    assert language_pair(spelling) == pair
    assert language_pair("-".join(pair)) == pair


@pytest.mark.parametrize("spelling", ["", "ja", "ja-en-zh", "日本語-en", "zh-TW", "pt_BR"])
def test_what_is_not_a_pair_is_refused(spelling):
    with pytest.raises(InputError, match="Use one such as"):
        language_pair(spelling)


def test_a_pair_with_two_readings_is_refused_with_both():
    with pytest.raises(InputError, match="Write ja-it_FR or ja_IT-fr"):
        language_pair("ja-it-fr")


@pytest.mark.parametrize(
    ("wanted", "tags", "best"),
    [
        ("zh", ["zh-TW", "zh-CN"], ["zh-CN"]),
        ("zh", ["zh-TW", "en"], ["zh-TW"]),
        ("zh-CN", ["zh", "zh-TW"], ["zh"]),
        ("zh-TW", ["zh", "zh-CN", "zho_Hant"], ["zho_Hant"]),
        ("zh-TW", ["zh-CN", "zh-Hans", "zh-HK", "yue"], []),
        ("pt-PT", ["pt-BR", "pt"], ["pt"]),
        ("en", ["en-GB", "ENG", "en", "source"], ["ENG", "en"]),
        ("no", ["nno_Latn", "nob_Latn"], ["nob_Latn"]),
    ],
)
def test_the_tags_that_serve_a_language(wanted, tags, best):
    assert best_tags(tags, wanted) == best
    assert any(is_language(tag, wanted) for tag in tags) == bool(best)


def test_only_known_languages_are_found_in_headings():
    headings = ["ref", "Notes", "英語", "Deutsch", "繁體中文", "fr_CA"]
    found = [named_language(heading, ["ja", "de", "zh-TW"]) for heading in headings]
    assert found == [None, None, "en", "de", "zh-Hant", "fr-CA"]


def test_names():
    assert [language_name(code) for code in ("km", "zh-TW", "qaa")] == [
        "Khmer",
        "Chinese (Taiwan)",
        "qaa",
    ]
    assert [language_name(code, "ja") for code in ("en", "pt-BR")] == [
        "英語",
        "ポルトガル語 (ブラジル)",
    ]


def test_spaces_and_case_follow_from_the_script():
    codes = ["ja", "zh-TW", "yue", "th", "km", "my", "lo", "bo", "ko", "hi", "ar", "ru", "ja-Latn"]
    assert list(filter(languages.is_unspaced, codes)) == codes[:8]
    assert list(filter(languages.has_case, codes)) == ["ru", "ja-Latn"]


@pytest.mark.parametrize("language", ["ko", "th", "km", "hi", "ja", "zh-TW", "yue"])
def test_only_chinese_and_japanese_keep_the_case_of_terms(language):
    assert TermRule(language).meets("DNA", "dna") == (language in ("ko", "th", "km", "hi"))


def test_wats_languages_agree_with_cldr_without_loading_it():
    for code, script in languages.cldr.WITHOUT_LOADING.items():
        assert (language_code(code.upper()), languages.script_of(code.upper())) == (code, script)
    program = (
        "import sys; from yakugo.languages import is_unspaced, language_code;"
        "is_unspaced(language_code('ja')); sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_han_and_kana():
    assert re.findall(f"[{languages.HAN}]+", "𠮷田の佐々木、") == ["𠮷田", "佐々木"]
    assert re.findall(f"[{languages.KATAKANA}]+", "データ・ﾍﾞｰｽの") == ["データ", "ﾍﾞｰｽ"]
