"""Pick and revise in a real browser, through the demo's own links and a real worker.

`YAKUGO_SCREENSHOTS` names a folder for pictures of it.
"""

import os
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.live import LiveSite, wait_for

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# Its runs of whole test sets would only slow these tests down.
WITHOUT_RUNS = """
from yakugo_platform import demo
demo.start_demo_baselines = lambda task, organiser: None
demo.load_demo("")
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("home"), YAKUGO_REVISIONS_PER_MINUTE="1000")
    site.python(WITHOUT_RUNS)
    with site.serving(command="demo") as demo:
        lines = takewhile(lambda line: "Ctrl-C" not in line, demo.stdout)
        site.printed = {line[:14].strip(): line[14:].strip() for line in lines}
        yield site


def signed_in(page, site, role):
    sign_in(page, site, *site.printed[role].split(" / "))
    return page


@pytest.fixture
def trying(site, new_page):
    page = signed_in(new_page(), site, "Participant")
    page.goto(site.printed["Baselines"] + "?track=ja-en")
    translate(page, "この寺は室町時代に建てられた。", "Muromachi period")
    return page


def translate(page, source, terms=""):
    page.locator("#own-terms").fill(terms)
    page.locator("#own-source").fill(source)
    page.locator("#own-source").press("Enter")
    return settled(page)


def settled(page):
    """The text, once the model has answered."""
    expect(page.locator("#line")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#box")).not_to_have_value("")
    expect(page.locator("#obstacle")).to_be_hidden()
    return page.locator("#box").input_value()


def word(page, text):
    return page.locator("#line").get_by_role("option", name=text, exact=True).first


def marked(page, kind):
    return "".join(page.locator(f"#line .{kind}").all_text_contents())


def look(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("YAKUGO_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/revising-{name}.png", full_page=True)


def test_a_team_revises_with_the_mouse_and_undoes_every_step(trying):
    page, texts = trying, [settled(trying)]
    expect(page.locator(".ticks .met")).to_have_text("Muromachi period")
    expect(page.locator("#summary")).to_contain_text("LeCA with DBA")
    word(page, "built").click()
    page.locator("#phrase").fill("put up 🙂")
    page.get_by_role("button", name="Replace").click()
    texts.append(settled(page))
    word(page, "Muromachi").drag_to(word(page, "period"))
    page.get_by_role("button", name="Pin", exact=True).click()
    texts.append(settled(page))
    assert marked(page, "fixed") == "put up 🙂Muromachi period"
    word(page, "temple").click()
    page.get_by_role("button", name="Cross out").click()
    texts.append(settled(page))
    assert "temple" not in texts[-1].lower() and "put up 🙂" in texts[-1]
    assert page.locator("#line .changed, #line .after-gap").count()
    word(page, "was").click()
    expect(page.locator("#alternatives button").first).to_be_visible()
    look(page, "team")

    for text in reversed(texts[:-1]):
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#box")).to_have_value(text)
    expect(page.locator("#undo")).to_be_disabled()
    expect(page.locator("#banned")).to_be_hidden()
    page.get_by_role("button", name="Redo").click()
    assert marked(page, "fixed") == "put up 🙂"


def test_the_keyboard_does_it_all_and_a_correction_comes_back(trying):
    page, keys, refused = trying, trying.keyboard, []

    def be_busy_once(route):
        if refused or "action=remember" not in route.request.post_data:
            return route.continue_()
        refused.append(route)
        return route.fulfill(json={"obstacle": {"reason": "Busy", "retryAfter": 0.01}})

    page.route("**/steps/", be_busy_once)
    for key in ("Home", "ArrowRight", "Enter"):
        keys.press(key)
    expect(page.locator("#phrase")).to_have_value("temple")
    keys.type("monastery")
    keys.press("Enter")
    assert "monastery" in settled(page)
    for key in ("End", "ArrowLeft", "Shift+ArrowLeft"):
        keys.press(key)
    chosen = page.locator("#alternatives button").first.text_content()[1:]
    keys.press("1")
    assert chosen in settled(page)
    keys.press("Control+z")

    page.locator("#box").select_text()
    keys.type("It was bui")
    expect(page.locator("#completion")).to_contain_text("It was built")
    expect(page.locator("#box")).to_have_value("It was bui")
    keys.press("Tab")
    assert settled(page).startswith("It was built")

    assert "monastery" not in translate(page, "この寺には庭がある。")
    page.get_by_role("button", name="→ monastery").first.click()
    assert "monastery" in settled(page) and refused


def test_a_late_reply_overwrites_no_typing_and_its_step_still_holds(trying):
    page, held = trying, []
    page.route("**/steps/", lambda route: held.append(route) if not held else route.continue_())
    word(page, "temple").click()
    page.keyboard.press("x")
    wait_for(lambda: page.wait_for_timeout(20) or held)
    page.locator("#box").press("End")
    page.keyboard.type(" Truly.")
    typed = page.locator("#box").input_value()
    page.wait_for_timeout(400)
    held[0].continue_()
    expect(page.locator("#line .fixed").last).to_be_attached()
    expect(page.locator("#box")).to_have_value(typed)
    expect(page.locator("#banned s")).to_have_text("temple")


def test_a_reference_is_written_in_japanese_on_a_phone_and_accepted(site, new_page):
    page = new_page(locale="ja", **PHONE)
    page.goto(site.printed["Revising"])
    page.locator("#welcome button").tap()
    page.locator("#take").tap()
    settled(page)
    expect(page.locator(".by-touch")).to_be_visible()
    words = page.locator("#line").get_by_role("option")
    for index in (1, 2):
        words.nth(index).tap()
    expect(page.locator("#phrase")).to_have_value("".join(words.all_text_contents()[1:3]))
    expect(page.locator("#alternatives button").first).to_be_visible()
    page.locator("#phrase").select_text()
    ime = page.context.new_cdp_session(page)

    def convert(reading, text):
        ends = {"selectionStart": len(reading), "selectionEnd": len(reading)}
        ime.send("Input.imeSetComposition", {"text": reading, **ends})
        page.keyboard.press("Enter")
        ime.send("Input.insertText", {"text": text})

    convert("えんりゃく", "延暦")
    expect(page.locator("#undo")).to_be_disabled()
    page.locator("#replace").tap()
    assert "延暦" in settled(page) and marked(page, "fixed").count("延暦") == 1
    page.locator("#box").select_text()
    convert("かんむ", "桓武天")
    expect(page.locator("#completion")).to_contain_text("桓武天皇")
    expect(page.locator("#place")).to_contain_text("1 /")
    page.locator("#completion").tap()
    written = settled(page)
    page.reload()
    assert settled(page) == written and written.startswith("桓武天皇")

    page.context.set_offline(True)
    page.locator("#next").tap()
    expect(page.locator("#obstacle")).to_be_visible()
    expect(page.locator("#place")).to_contain_text("2 /")
    page.context.set_offline(False)
    expect(page.locator("[data-sync=saved]")).to_be_visible()
    page.locator("#again").tap()
    settled(page)
    words.nth(0).tap()
    expect(page.locator("#alternatives button").first).to_be_visible()
    look(page, "phone")

    desk = signed_in(new_page(), site, "Organiser")
    desk.goto(f"{site.url}/tasks/demo/references/")
    desk.get_by_role("link", name="Review the lines").click()
    desk.get_by_label("Line 1").check()
    look(desk, "review")
    desk.get_by_role("button", name="Accept the ticked lines").click()
    expect(desk.get_by_text("In the track")).to_be_visible()
    reference = desk.request.get(f"{site.url}/tasks/demo/tracks/en-ja/data/reference.txt")
    assert reference.text().startswith(f"{written}\n")


def test_where_no_model_can_help_the_page_is_a_plain_editor(site, new_page):
    page = signed_in(new_page(), site, "Participant")
    page.goto(f"{site.url}/tasks/demo-terminology/try/")
    expect(page.locator("#unready")).to_contain_text("No model is set up")
    page.locator("#own-terms").fill("Tempel")
    page.locator("#own-source").fill("A temple.")
    page.get_by_role("button", name="Translate", exact=True).click()
    expect(page.locator("#obstacle")).to_contain_text("plain editor")
    expect(page.locator("#line")).to_be_hidden()
    page.locator("#box").fill("Ein Tempel.")
    expect(page.locator(".ticks .met")).to_have_text("Tempel")
    look(page, "plain")
    page.locator("#box").press("Control+z")
    expect(page.locator("#box")).to_have_value("")
