import pytest

from yakugo.languages import language_code, language_pair
from yakugo.messages import InputError


@pytest.mark.parametrize("spelling", ["ja", " JA", "ja-JP", "ja_JP", "jpn", "jp", "Japanese"])
def test_spellings_of_a_language(spelling):
    assert language_code(spelling) == "ja"


def test_a_pair():
    assert language_pair("ENG_zh") == ("en", "zh")


@pytest.mark.parametrize("spelling", ["", "ja", "ja-en-zh", "日本語-en"])
def test_what_is_not_a_pair_is_refused(spelling):
    with pytest.raises(InputError, match="Use one such as"):
        language_pair(spelling)
