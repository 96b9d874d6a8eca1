"""ESA and MQM on one model-written document, whose lines hold emoji, accents and Arabic."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.browser.scripts import with_scripts
from tests.browser.test_annotation import expect_saved, swipe
from tests.live import LiveSite

SOURCES = ["一家は日曜にカフェへ行った。", "門は朝九時に開く。", "庭は静かだ。", "本堂は古い。"]
OUTPUT = [
    "👩‍👩‍👧 The family didn't visit the caf\u1eb9\u0301 on Monday.",
    "تُفتح البوابة في التاسعة مساءً",
    "𠮷田の庭はか\u309aらんとしている。",
    "The main hall is old.",
]
FILES = {
    "source.txt": SOURCES,
    "reference.txt": ["They went to a cafe.", "It opens at nine.", "It is quiet.", "It is old."],
    "terms.dic": ["Sunday", "family", "", "gate", "", "garden", "", "temple ||| main hall", ""],
    "documents.tsv": ["travel\tkyoto"] * 4,
    "systems/Uji.txt": OUTPUT,
    "task.toml": [
        'slug = "spans"\ntitle = "Spans"\n[[tracks]]\nslug = "ja-en"\nsource_language = "ja"',
        'target_language = "en"\nsource = "source.txt"\nreference = "reference.txt"',
        'terms = "terms.dic"\ndocuments = "documents.tsv"\nsystems = "systems"',
    ],
}
STORED = """
import json
from yakugo_platform.annotation.models import Batch
batch = Batch.objects.get(annotator__name={name!r})
items = batch.items.filter(screen=0).order_by("side")
print(json.dumps([batch.saves, [[item.score, item.data["spans"]] for item in items]]))
"""
# Its one control is left out, so that the document comes first.
NO_CONTROLS = """
from yakugo_platform.annotation.models import Batch, Item
batch = Batch.objects.filter(annotator=None).latest("pk")
controls = batch.items.exclude(kind="output").values("screen")
twin = batch.items.exclude(screen__in=controls).first().screen
batch.items.exclude(screen=twin).delete()
batch.items.update(screen=0)
Batch.objects.filter(pk=batch.pk).update(screens=1)
"""
PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 760}}
MISTRANSLATION = "Accuracy/Mistranslation"
TERMINOLOGY = "Terminology/Inappropriate for context"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("task")
    (folder / "systems").mkdir()
    for name, lines in FILES.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    site = LiveSite(tmp_path_factory.mktemp("home"))
    site.run("task", "import", folder)
    site.password = site.run("user", "add", "organiser", "--operator")
    with site.serving():
        yield site


@pytest.fixture
def invite(site, new_page):
    def through_the_form(name, protocol, rates_reference=False):
        page = new_page()
        sign_in(page, site, "organiser", site.password)
        page.goto(f"{site.url}/tasks/spans/campaigns/new/")
        while not page.locator("[name=submissions]:checked").count():
            page.reload()
        page.locator(f"[name=protocol][value={protocol}]").check()
        expect(page.get_by_label("Categories and weights")).to_be_visible(visible=protocol == "mqm")
        page.get_by_label("Rate the reference").set_checked(rates_reference)
        page.get_by_label("Ratings of each").fill("1")
        page.get_by_label("required terms").check()
        page.get_by_role("button", name="Open the campaign").click()
        page.get_by_label("Names, one a line").fill(name)
        page.get_by_role("button", name="Make links").click()
        site.python(NO_CONTROLS)
        return page.get_by_label(f"Link for {name}").input_value()

    return through_the_form


def begin(page, link):
    page.request.post(link)
    page.goto(link)
    expect_saved(page)


def keys(page, presses):
    for key in presses.split():
        page.keyboard.press(key)


def word(page, text, line):
    return page.locator(f"#text-{line}").get_by_text(text, exact=True)


def button(page, name, line=None):
    within = page.locator("#editor") if line is None else page.locator(".translation").nth(line)
    return within.get_by_role("button", name=name)


def drop_the_connection_and_reload(page):
    """The half-done document is still there, and from then on nothing can be sent."""
    page.reload()
    expect(page.get_by_text("Press Next to save")).to_be_visible()
    page.context.set_offline(True)


def reconnect(page):
    """The site gets the answer twice, as its first acknowledgement is lost."""
    expect(page.get_by_text("No connection")).to_be_visible()
    with page.expect_event("requestfailed", lambda request: request.failure == "net::ERR_FAILED"):
        page.route("**/answers/", lambda route: (route.fetch(), route.abort()), times=1)
        page.context.set_offline(False)
    expect_saved(page)
    expect(page.get_by_text("This batch is complete")).to_be_visible()


def stored(site, name):
    """Each line's score, with the words, severity and any category of its spans."""
    saves, lines = json.loads(site.python(STORED.format(name=name)))
    assert saves == 1

    def spelled(span, line):
        text = (SOURCES if span.get("in_source") else OUTPUT)[line]
        words = None if span["start"] is None else text[span["start"] : span["end"]]
        return words, span["severity"], *filter(None, [span.get("category")])

    return [(score, [spelled(s, i) for s in spans]) for i, (score, spans) in enumerate(lines)]


def test_esa_by_keyboard_from_the_tutorial_on(site, new_page, invite):
    page = new_page()
    page.goto(invite("Keys", "esa"))
    note = page.locator(".translation .notice")
    keys(page, "Enter n 9 0 Enter")
    expect(note).to_contain_text("You missed the error, which is now underlined. You marked some")
    keys(page, "Shift+Tab Shift+Tab Shift+Tab Delete" + " ArrowRight" * 4 + " n 2 0 Enter")
    expect(note).to_contain_text("Look at the severity again. One word reverses the meaning.")
    keys(page, "Shift+Tab Shift+Tab Shift+Tab m Enter")
    expect(note).to_contain_text("Well done.")
    page.keyboard.type("\n" + "50\n\n" * 3 + "\n")
    expect(page.get_by_role("heading", name="Batch 1")).to_be_visible()
    expect_saved(page)

    keys(page, "n" + " ArrowRight" * 3 + " Shift+ArrowRight m ArrowRight ArrowRight n 4 0 Enter")
    drop_the_connection_and_reload(page)
    keys(page, "ArrowLeft n End m Space Shift+ArrowRight Escape Home n Delete 5 5 Enter")
    keys(page, "ArrowRight " * 5 + "Shift+ArrowRight m o n 7 0 Enter")
    keys(page, "t Enter m 1 0 0 Enter")
    reconnect(page)
    assert stored(site, "Keys") == [
        (40, [("👩‍👩‍👧", "minor"), ("didn't visit", "major"), ("caf\u1eb9\u0301", "minor")]),
        (55, [("البوابة", "minor"), ("التاسعة مساءً", "major")]),
        (70, [("か\u309aら", "major"), (None, "minor")]),
        (100, [("main hall", "major")]),
    ]


def test_esa_by_touch(site, new_page, invite):
    page = new_page(**PHONE)
    begin(page, invite("Finger", "esa"))
    swipe(page, word(page, "family", 0), 5, -80)
    for target in (word(page, "on", 0), word(page, "Monday", 0), button(page, "Major")):
        target.tap()
    drop_the_connection_and_reload(page)
    for target in (
        *(
            word(page, "The", 0),
            button(page, "Minor"),
            word(page, "The", 0),
            button(page, "Remove"),
        ),
        *(button(page, "Sunday", 0), button(page, "Major")),
        *(word(page, "مساءً", 1), button(page, "Minor"), word(page, "مساءً", 1)),
        *(word(page, "في", 1), button(page, "Major")),
    ):
        target.tap()
    first = word(page, "𠮷", 2)
    first.evaluate("node => node.scrollIntoView({block: 'center'})")
    swipe(page, first, first.bounding_box()["width"], 0)
    button(page, "Minor").tap()
    for slider in page.get_by_role("slider").all():
        slider.tap()
    page.get_by_role("button", name="Next").tap()
    reconnect(page)
    assert stored(site, "Finger") == [
        (50, [("on Monday", "major"), (None, "major")]),
        (50, [("في التاسعة مساءً", "major")]),
        (50, [("𠮷田", "minor")]),
        (50, []),
    ]


def test_mqm_by_keyboard_and_mouse(site, new_page, invite):
    page = new_page()
    begin(page, invite("Expert", "mqm"))
    keys(page, "End n i ArrowLeft m Escape Enter a Enter")
    drop_the_connection_and_reload(page)
    keys(page, "Shift+Tab ArrowRight ArrowRight m Enter Enter")
    keys(page, "t Enter n Enter")
    reconnect(page)
    assert stored(site, "Expert") == [
        (5.1, [(".", "minor", "Fluency/Punctuation"), ("Monday", "major", MISTRANSLATION)]),
        (5, [("朝", "major", "Accuracy/Omission")]),
        (0, []),
        (1, [("main hall", "minor", TERMINOLOGY)]),
    ]

    page.reload()
    page.get_by_text("Go back to an answer").click()
    page.get_by_role("button", name="1", exact=True).click()
    word(page, "didn't", 0).drag_to(word(page, "The", 0))
    button(page, "Awkward").click()
    button(page, "Minor").click()
    with page.expect_request("**/answers/") as sent:
        page.get_by_role("button", name="Next").click()
    added = sent.value.post_data_json["answers"][0]["spans"][2]
    assert OUTPUT[0][added["start"] : added["end"]] == "The family didn't"


def test_mqm_by_touch(site, new_page, invite):
    page = new_page(**PHONE)
    begin(page, invite("Thumb", "mqm"))
    for target in (word(page, "Monday", 0), button(page, "Major"), button(page, "Mistranslation")):
        target.tap()
    drop_the_connection_and_reload(page)
    for target in (
        *(button(page, "gate", 1), button(page, "Major")),
        *(word(page, "か\u309a", 2), button(page, "Spelling"), button(page, "Minor")),
        *(button(page, "No errors", 3), page.get_by_role("button", name="Next")),
    ):
        target.tap()
    reconnect(page)
    assert stored(site, "Thumb") == [
        (5, [("Monday", "major", MISTRANSLATION)]),
        (5, [(None, "major", TERMINOLOGY)]),
        (1, [("か\u309a", "minor", "Fluency/Spelling")]),
        (0, []),
    ]


RATED = """
import json
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.annotation.ratings import ratings_of
ratings = ratings_of(Campaign.objects.get(annotators__name={name!r}))
print(json.dumps([[r.system, int(r.segment), r.score, r.spans, r.document] for r in ratings]))
"""


def test_esa_side_by_side_gives_each_system_its_own_marks(site, new_page, invite):
    page = new_page()
    begin(page, invite("Both", "contrastive-esa", rates_reference=True))
    for number, card in enumerate(page.locator(".translation").all()):
        is_output = card.locator(".text").text_content() in OUTPUT
        if is_output and number // 2 == 3:
            card.get_by_role("button", name="main hall").click()
            button(page, "Major").click()
        card.get_by_role("slider").press_sequentially(f"{3 if is_output else 9}{number // 2}")
    drop_the_connection_and_reload(page)
    page.get_by_role("button", name="Next").click()
    reconnect(page)
    rated = sorted(json.loads(site.python(RATED.format(name="Both"))))
    assert [row[:3] for row in rated] == [
        [name, line + 1, tens + line]
        for name, tens in [("Reference", 90), ("Uji", 30)]
        for line in range(4)
    ]
    marked = [{"start": 4, "end": 13, "severity": "major"}]
    assert [json.loads(row[3]) for row in rated] == [[]] * 7 + [marked]


def test_sliders_on_a_whole_document(site, new_page, invite):
    page = new_page()
    begin(page, invite("Slider", "direct"))
    expect(page.locator(".segment .original")).to_have_text(SOURCES)
    keys(page, "4 0 Enter")
    drop_the_connection_and_reload(page)
    keys(page, "5 0 Enter 6 0 Enter 7 0 Enter")
    reconnect(page)
    rated = sorted(json.loads(site.python(RATED.format(name="Slider"))))
    assert rated == [["Uji", line, 30 + 10 * line, "", "kyoto"] for line in (1, 2, 3, 4)]


def test_the_sliders_inner_labels_stand_at_its_thirds(new_page, invite):
    page = new_page(**PHONE, locale="ja")
    link = invite("Thirds", "esa")
    page.request.post(link)
    page.goto(link)
    ends = page.locator(".ends").first
    whole, *inner = (each.bounding_box() for each in [ends, *ends.locator("span").all()[1:3]])
    centres = [(box["x"] + box["width"] / 2 - whole["x"]) / whole["width"] for box in inner]
    assert centres == pytest.approx([1 / 3, 2 / 3], abs=0.02)


UNITS = """async (text) => (await import("/yakugo/annotation/units.js")).units(text)"""
CUT = [
    "It's| |3.5|,| |isn’t| |it|?| |'|No|'",
    "데이터를| |저장했다",
    "هذا| |كِتَاب|،| |می‌خواهم",
    "यह| |क्षत्रिय| |है",
    "น้ำ|เย็|น|มา",
    "𠮷|田|の|API|🇯🇵|👍🏽|葛\U000e0100",
]


def test_marks_snap_to_words_or_else_to_whole_characters(new_page):
    page = with_scripts(new_page())
    for parts in (cut.split("|") for cut in CUT):
        units = page.evaluate(UNITS, text := "".join(parts))
        assert [text[unit["start"] : unit["end"]] for unit in units] == parts
