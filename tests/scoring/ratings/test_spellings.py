import json

import pytest

from yakugo.ratings.spellings import spellings

WRITTEN, CLEAN = '\u095bरा & "e\u0301"', 'ज\u093cरा & "é"'
XML = '<hyp><seg id="1">&#x95b;रा &amp; "e\u0301"</seg><seg id="2">ok</seg></hyp>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", [f" {WRITTEN}\r\nok\r\n", XML, json.dumps({"id": "\ud800", "hi": WRITTEN}) + "\n"]
)
def test_a_sentence_is_found_as_its_file_wrote_it(text, encoding):
    found = spellings(text.encode(encoding))
    assert found[CLEAN] == WRITTEN and "ok" not in found
