import random
import re
import time

import pytest

from yakugo.diagnosis.output_checks import OutputChecks, is_wrong_file
from yakugo.formats.files import File, read_lines
from yakugo.formats.outputs import read_output
from yakugo.formats.test_sets import read_test_set
from yakugo.messages import InputError, Message

DRAW = random.Random(0)
SIZES = [DRAW.randint(1, 12) for _ in range(60)]
SOURCES = [f"第{n}の寺は{'とても' * size}古い。" for n, size in enumerate(SIZES)]
TERMS = [[f"temple {n:02}"] for n in range(60)]
LINES = [f"Temple {n:02} is {'very ' * size}old." for n, size in enumerate(SIZES)]


def warnings(lines, sources=SOURCES, terms=TERMS, language="en"):
    data = "".join(f"{line}\n" for line in lines).encode()
    return " ".join(map(str, read_output(data, "out", sources, terms, language).warnings))


def test_a_good_output_and_a_weak_one_have_no_warnings():
    assert warnings(LINES) == warnings([line.replace("Temple", "Shrine") for line in LINES]) == ""


@pytest.mark.parametrize("sources", [SOURCES, None])
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (LINES[:20] + LINES[21:], "59 sentences, but the test set has 60.*lost.*line 21"),
        (LINES[:5] + LINES[6:40] + LINES[41:], r"58 sentences.*lost.*line [67]\."),
        (LINES[:-1], "59 sentences.*lost.*line 60"),
        (["A title", *LINES], r"61 sentences.*added.*line 1\."),
        ([*LINES[:40], "", *LINES[40:]], "61 sentences.*added.*line 41"),
        (["Here are the translations:", "```text", *LINES, "```"], r"fences.*lines 1, 2, 63\)"),
        (["x"] * 59, r"59 sentences, but the test set has 60\.$"),
        ([], r"0 sentences, but the test set has 60\.$"),
        (SOURCES[:50], "50 sentences.*another track"),
        (["\r".join(LINES)], "CR alone"),
    ],
)
def test_a_wrong_length_is_refused_with_its_cause(lines, cause, sources):
    with pytest.raises(InputError, match=cause):
        warnings(lines, sources)


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (SOURCES, "This is the source"),
        (["これは別のトラックの出力です。"] * 60, "not in the target language.*another track"),
        (["This is another text."] * 60, "almost none of the terms"),
        (DRAW.sample(LINES, 60), "shuffled"),
        ([*LINES[:10], *LINES[11:50], "x", *LINES[50:]], "line 1[12] to line 50.*out of step"),
        ([*LINES[:-1], ""], "Empty lines: 1.*The last line is empty"),
        ([line.replace(".", " .") for line in LINES], r"tokenised: 60 \(lines 1, 2, 3, 4, 5, …\)"),
        ([*LINES[:-1], "Tem@@ ple"], r"“@@”.*\(lines 60\)"),
        (["▁Temple", *LINES[1:]], r"“▁”.*\(lines 1\)"),
        (["&quot;", '\\"', *LINES[2:]], r"escapes.*\(lines 1, 2\)"),
    ],
)
def test_a_doubtful_output_is_read_with_a_warning(lines, warning):
    assert re.search(warning, warnings(lines))


@pytest.mark.parametrize(
    ("frame", "warning"),
    [
        ("Sure! Here is the translation: {}", "preamble or note: 6 "),
        ("以下が英訳です： {}", "preamble or note: 6 "),
        ("Itt a válasz: {}", "preamble or note: 6 "),
        ("{} (Note: I kept the number.)", "preamble or note: 6 "),
        ("<think>A temple.</think> {}", "“<think>”: 6 "),
        ("```{}```", "“```”: 6 "),
        ("{}" + "ー" * 49_000, "loop: 6 "),
        ("{} " + "It is by the river, and " * 7 * 3, "loop: 6 "),
    ],
    ids=lambda value: value[:15],
)
def test_what_a_model_leaves_in_a_tenth_of_the_lines(frame, warning):
    lines = [frame.format(line) if n % 10 == 0 else line for n, line in enumerate(LINES)]
    assert warning in warnings(lines)


@pytest.mark.parametrize("frame", ["{n}. {line}", '"{line}"'])
def test_lines_in_a_frame(frame):
    lines = [frame.format(n=n, line=line) for n, line in enumerate(LINES, 1)]
    assert "numbered, in quotes or in columns: 60" in warnings(lines)


def test_a_speaker_s_name_is_no_preamble():
    assert warnings([f"Guide: {line}" for line in LINES], [f"案内：{s}" for s in SOURCES]) == ""


@pytest.mark.parametrize(
    ("lines", "is_wrong"),
    [(SOURCES, True), ([""] * 60, True), (LINES[::-1], True), (["", "▁a", *LINES[2:]], False)],
)
def test_stored_warnings_tell_a_wrong_file_from_a_blemished_one(lines, is_wrong):
    found = OutputChecks(SOURCES, TERMS, "en").warnings(lines)
    assert found
    assert is_wrong_file(Message.from_json(each.to_json()) for each in found) == is_wrong


def test_real_outputs_have_no_preambles_until_some_are_added(data):
    folder = data / "wmt24/en-ja"
    sources = read_lines(folder / "source.txt")
    checks = OutputChecks(sources, [[]] * len(sources), "ja")
    for path in (folder / "systems").iterdir():
        lines = read_lines(path)
        found = checks.warnings(lines)
        assert not is_wrong_file(found)
        assert "preamble" not in str(found)
    lines[:100] = (f"Sure! Here is the translation: {line}" for line in lines[:100])
    assert "preamble or note: 10" in str(checks.warnings(lines))


def test_documents_cost_no_more_than_their_sentences(data):
    folder = data / "wmt21/ja-en"
    sources, lines = (read_lines(folder / name) for name in ("source.txt", "reference.txt"))
    terms = [[f"{line[:9]}{n}" for n in range(2)] for line in lines]

    def cost(size):
        starts = range(0, len(lines), size)
        joined = [[" ".join(side[n : n + size]) for n in starts] for side in (sources, lines)]
        listed = [[term for each in terms[n : n + size] for term in each] for n in starts]
        start = time.process_time()
        OutputChecks(joined[0], listed, "en").warnings(joined[1])
        return time.process_time() - start

    assert min(cost(335) for _ in range(3)) < 2 * min(cost(1) for _ in range(3))


def test_tokenised_japanese():
    assert "tokenised" in warnings(["寺 は 古い 。"], None, [[]], "ja")
    assert warnings(["寺は New York より 古い。"], None, [[]], "ja") == ""


def test_what_the_source_also_has_is_no_leftover():
    assert warnings(["a@@b &amp;"], ["「a@@b &amp;」"], [[]]) == ""


@pytest.mark.parametrize("track", ["en-ja", "ja-en"])
def test_on_real_outputs(data, track):
    folder = data / "wmt21" / track
    source, reference, terms = (
        File.read(folder / n) for n in ("source.txt", "reference.txt", "terms.dic")
    )
    test_set = read_test_set(source, [reference], terms, track[:2], track[3:])
    given = (test_set.sources, test_set.terms, track[3:])
    for number, path in enumerate(sorted((folder / "systems").iterdir())):
        lines = read_lines(path)
        assert not re.search("shuffled|step|track|tokenised", warnings(lines, *given))
        assert "shuffled" in warnings(random.Random(number).sample(lines, len(lines)), *given)
        lost = 60 * number + 5
        with pytest.raises(InputError) as refusal:
            warnings(lines[:lost] + lines[lost + 1 :], *given)
        assert refusal.value.message.values["line"] == pytest.approx(lost + 1, abs=3)
        assert "out of step" in warnings([*lines[:lost], *lines[lost + 1 :], "x"], *given)
