"""Post-editing in a real browser. `YAKUGO_SCREENSHOTS` names a folder for pictures of it."""

import json
import os
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.live import DEMO, LiveSite
from yakugo.formats.files import one_line
from yakugo.terms import TermRule, any_of
from yakugo_platform.annotation.ticks import browser_rule

# Each has a campaign of its own, and has taken a batch.
OPEN = """
import json
from tests.platform.annotation.campaigns import new_annotator, new_campaign
from yakugo_platform.accounts.models import User
from yakugo_platform.annotation.pool import take_batch
from yakugo_platform.tasks.models import TestSet
organiser, links = User.objects.get(username="organiser"), {}
for name, track, sentences, whole in [
    ("IME", "en-ja", 1, False), ("Phone", "en-ja", 1, False), ("Clock", "ja-en", 1, False),
    ("Lemmas", "en-de-proper", 40, False), ("Passage", "ja-en", 4, True),
]:
    campaign = new_campaign(
        organiser, TestSet.objects.get(track__slug=track), protocol="post-editing",
        shows_terms=True, sentences=sentences, whole_documents=whole, seed=1,
    )
    take_batch(annotator := new_annotator(organiser, campaign, name))
    links[name] = annotator.get_absolute_url()
print(json.dumps(links))
"""
STORED = """
import json
from yakugo_platform.annotation.models import Item
items = Item.objects.filter(batch__annotator__name={name!r}, score__isnull=False)
rows = items.order_by("screen", "side").values("data", "score", "seconds", "content")
print(json.dumps([row | row["data"] | row["content"] for row in rows]))
"""
DOUBLE_TAP_MS = 600
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("home"))
    for folder in (DEMO, DEMO / "terminology"):
        site.run("task", "import", folder)
    site.password = site.run("user", "add", "organiser", "--operator")
    site.links = json.loads(site.python(OPEN))
    with site.serving():
        yield site


def work_as(name, site, page):
    page.goto(site.url + site.links[name])
    return page.locator("textarea"), page.locator("#place")


def stored(site, page, name):
    expect(page.locator("[data-sync=saved]")).to_be_visible()
    return json.loads(site.python(STORED.format(name=name)))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def look(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("YAKUGO_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/post-editing-{name}.png", full_page=True)


def test_from_the_form_through_practice_to_a_batch_by_keyboard_and_offline(site, new_page):
    desk = new_page()
    sign_in(desk, site, "organiser", site.password)
    desk.goto(f"{site.url}/tasks/demo/campaigns/new/?track=ja-en")
    while desk.locator("[name=submissions]:checked").count() < 4:
        desk.reload()
    desk.get_by_label("Sentences", exact=True).fill("2")
    desk.get_by_label("Sample whole documents").uncheck()
    desk.get_by_label("Post-editing: mend").check()
    desk.get_by_role("button", name="Open the campaign").click()
    desk.get_by_label("Names, one a line").fill("Keys")
    desk.get_by_role("button", name="Make links").click()

    page = new_page()
    page.goto(desk.get_by_label("Link for Keys").input_value())
    box, place = page.locator("textarea"), page.locator("#place")
    look(page, "instructions")
    press(page, "Enter", "Enter", "Enter")
    expect(page.get_by_text("This one needs a change.")).to_be_visible()
    box.fill("The new method uses less power than the old one.")
    press(page, "Enter")
    expect(page.locator(".notice.success")).to_contain_text("One word reverses")
    look(page, "practice")
    press(page, "Enter", "Enter", "Enter", "Enter")
    expect(page.locator(".ticks li")).to_have_class("unmet")
    box.fill("The bridge was closed for two days because of the Flood.")
    expect(page.locator(".ticks li")).to_have_class("met")
    assert page.locator(".text :is(del, ins)").all_inner_texts() == ["high water", "Flood"]
    press(page, "Enter", "Enter", "Enter")

    expect(page.get_by_role("heading", name="Batch 1")).to_be_visible()
    expect(box).to_be_focused()
    length, first = int(place.inner_text().split("/")[1]), box.input_value()
    page.keyboard.type("Sad b 1 ")
    page.reload()
    expect(box).to_have_value(f"Sad b 1 {first}")
    look(page, "desk")
    press(page, "Tab", "d", "b", "Enter")
    expect(place).to_have_text(f"2 / {length}")

    page.context.set_offline(True)
    second = box.input_value()
    box.fill("")
    press(page, "Enter")
    expect(page.get_by_text("A post-edit cannot be empty.")).to_be_visible()
    box.fill("Half")
    press(page, "Escape", "b")
    expect(page.get_by_label("B Fair")).to_be_checked()
    press(page, "Enter")
    expect(box).to_have_value("Half")
    page.get_by_role("button", name="Reset").click()
    expect(box).to_have_value(second)
    press(page, "Control+z")
    expect(box).to_have_value("Half")
    press(page, "Control+Shift+z", "Enter")
    expect(page.get_by_role("button", name="No change needed")).to_be_focused()
    expect(place).to_have_text(f"2 / {length}")
    press(page, "Enter", *["x", "Enter"] * (length - 2))
    expect(page.get_by_text("This batch is complete")).to_be_visible()
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)

    one, two, *others = stored(site, page, "Keys")
    assert (one["edited"], one["grade"], one["keystrokes"]) == (f"Sad b 1 {first}", "B", 8)
    assert (two["edited"], two["grade"], two["score"]) == (second, "", 0)
    assert [each["edited"] for each in others] == [f"x{each['text']}" for each in others]
    assert len(others) == length - 2
    desk.reload()
    expect(desk.locator("#annotators tbody td").nth(1)).to_have_text(str(length))
    look(desk, "dashboard")


def test_enter_and_escape_belong_to_the_input_method_while_it_composes(site, new_page):
    page = new_page(locale="ja", color_scheme="dark")
    box, place = work_as("IME", site, page)
    ime, first = page.context.new_cdp_session(page), place.inner_text()
    term = page.locator(".ticks li").first
    wanted = term.inner_text()

    def key(name):
        event = {"type": "rawKeyDown", "key": name, "windowsVirtualKeyCode": 229}
        ime.send("Input.dispatchKeyEvent", event)

    def compose(text):
        key("Process")
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        ime.send("Input.imeSetComposition", {"text": text, **ends})

    box.fill("、と書く。")
    press(page, "Home")
    for text in ("ｂ", "ぶ", wanted):
        compose(text)
    # Some input methods send a real Enter while they compose.
    press(page, "Escape", "Enter")
    expect(box).to_be_focused()
    expect(term).to_have_class("unmet")
    ime.send("Input.insertText", {"text": wanted})
    key("Enter")  # Safari's, which comes after the composition has ended.
    expect(term).to_have_class("met")
    expect(place).to_have_text(first)
    expect(box).to_have_value(f"{wanted}、と書く。")
    look(page, "japanese")

    for _ in range(int(first.split("/")[1]) - 1):
        press(page, "Enter")
        compose("また")
        key("Enter")
        ime.send("Input.insertText", {"text": "また"})
    press(page, "Enter")
    expect(page.locator("#end")).to_be_visible()
    one, *others = stored(site, page, "IME")
    assert one["edited"] == f"{wanted}、と書く。"
    assert all(each["edited"] == f"また{each['text']}" for each in others)
    assert {each["keystrokes"] for each in others} == {2}


def test_a_batch_on_a_phone(site, new_page):
    page = new_page(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 800})
    box, place = work_as("Phone", site, page)
    expect(box).not_to_be_focused()
    page.get_by_role("button", name="Next").tap(force=True)
    expect(page.get_by_text("Mend the translation, or choose")).to_be_visible()
    look(page, "phone-unchanged")
    edited = box.input_value()[:-3] + "のである。"
    box.tap()
    box.fill(edited)
    for grade in ("A Good", "C Poor"):
        page.get_by_label(grade).tap()
    look(page, "phone")
    page.get_by_role("button", name="Next").tap()
    for _ in range(2):
        page.get_by_label("S Perfect").tap()
    keep = page.get_by_role("button", name="No change needed")
    keep.dblclick()
    expect(place).to_contain_text("3 /")
    for _ in range(int(place.inner_text().split("/")[1]) - 2):
        page.wait_for_timeout(DOUBLE_TAP_MS)
        keep.tap()
    expect(page.get_by_text("This batch is complete")).to_be_visible()
    one, *others = stored(site, page, "Phone")
    assert (one["edited"], one["grade"], one["keystrokes"]) == (edited, "C", 1)
    assert {(each["score"], each["grade"]) for each in others} == {(0, "")}


def test_only_active_time_counts_and_only_next_sends_an_edit(site, new_page):
    page = new_page()
    page.clock.install(time=0)
    page.clock.pause_at(1)
    box, place = work_as("Clock", site, page)
    text = box.input_value()

    def wait(seconds):
        page.clock.fast_forward(seconds * 1000)

    wait(7)
    page.reload()
    page.evaluate(HIDE, True)
    wait(50)
    page.evaluate(HIDE, False)
    page.get_by_role("button", name="Read the instructions").click()
    wait(50)
    press(page, "Enter")
    wait(3600)
    press(page, "a", "Enter")
    assert [(e["seconds"], e["keystrokes"]) for e in stored(site, page, "Clock")] == [(127, 1)]

    wait(4)
    press(page, "Escape", "b")
    wait(30)
    press(page, "ArrowLeft", "Enter", "Escape", "b")
    wait(5)
    press(page, "Control+Home", "z")
    page.reload()
    expect(box).to_have_value(f"za{text}")
    expect(page.get_by_text("Press Next to save")).to_be_visible()
    assert json.loads(site.python(STORED.format(name="Clock")))[0]["edited"] == f"a{text}"
    press(page, "Enter", "Enter", "Enter")
    expect(place).to_contain_text("3 /")
    found = [(e["edited"][:2], e["seconds"], e["keystrokes"]) for e in stored(site, page, "Clock")]
    assert (found[0], found[1][1:]) == (("za", 132, 3), (4, 0))


def test_a_passage_is_mended_sentence_by_sentence(site, new_page):
    page = new_page()
    boxes, _ = work_as("Passage", site, page)
    press(page, "a", "Enter", "Enter", "Enter", "Tab", "s", "Shift+Tab", "c")
    expect(boxes.nth(2)).to_be_focused()
    look(page, "passage")
    press(page, "Enter", "d", "Enter")
    rows = stored(site, page, "Passage")
    added = [(row["edited"].removesuffix(row["text"]), row["grade"]) for row in rows]
    assert added == [("a", ""), ("", ""), ("c", "S"), ("d", "")]


def test_the_site_is_asked_for_lemmas_and_offline_they_are_unknown(site, new_page):
    page = new_page()
    box, _ = work_as("Lemmas", site, page)
    ticks = page.locator(".ticks li")
    page.evaluate(
        """async () => {
          const { EditBox } = await import("/static/yakugo/editing/box.js");
          const [field, list] = ["textarea", ".ticks"].map((s) => document.querySelector(s));
          const copies = [field, list].map((element) => element.cloneNode());
          [field, list].forEach((element, index) => element.replaceWith(copies[index]));
          const rule = JSON.parse(document.getElementById("rule").textContent);
          new EditBox(copies[0], { list: copies[1], rule }).setTerms([["Kette"], ["Ei", "Haus"]]);
        }"""
    )
    box.fill("Häuser")
    expect(ticks).to_have_class(["unmet", "met"])
    page.context.set_offline(True)
    box.fill("Kette Häuser")
    expect(ticks).to_have_class(["met", "unknown"])
    page.context.set_offline(False)
    expect(ticks).to_have_class(["met", "met"])


def test_ticks_agree_with_the_scorer_and_changes_with_both_texts(site, new_page):
    random, letters = Random(0), [*"aAbİiΣσς_1 -ßé塔ก𠮷😀\n", "e\u0301", "\u093e", "\u3000"]

    def some(most):
        return "".join(random.choices(letters, k=random.randint(1, most)))

    cases, expected = [], []
    for _ in range(5000):
        rule = TermRule(random.choice(["en", "ja", "th"]), *random.choices([True, False], k=2))
        term, text = [one_line(some(2)) or "a" for _ in range(random.randint(1, 2))], some(14)
        cases.append([term, text, browser_rule(rule, ""), some(14)])
        expected.append([rule.meets(any_of(term), one_line(text)), text, cases[-1][-1]])
    page = new_page()
    work_as("Lemmas", site, page)
    found = page.evaluate(
        """async (cases) => {
          const { oneLine } = await import("/static/yakugo/editing/box.js");
          const { meetsLiterally } = await import("/static/yakugo/editing/ticks.js");
          const { changes } = await import("/static/yakugo/annotation/changes.js");
          return JSON.stringify(JSON.parse(cases).map(([term, text, rule, other]) => [
            meetsLiterally(term, oneLine(text), rule),
            ...["removed", "added"].map((side) =>
              changes(text, other).map((run) => run.kept ?? run[side]).join("")),
          ]));
        }""",
        json.dumps(cases),
    )
    assert json.loads(found) == expected
    assert sum(meets for meets, *_ in expected) > 500
