import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.live import DEMO, LiveSite

STORED = """
import json
from yakugo_platform.annotation.models import Batch
batch = Batch.objects.get(annotator__name="Keyboard")
scores = list(batch.items.order_by("screen").values_list("score", flat=True))
print(json.dumps([scores, batch.answered, batch.saves]))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("home"))
    site.run("task", "import", DEMO)
    site.password = site.run("user", "add", "organiser", "--operator")
    with site.serving():
        yield site


@pytest.fixture
def invite(site, new_page):
    """Open a campaign through the organiser's pages, and give them with one annotator's link."""

    def through_the_form(name, *options, sentences=32):
        page = new_page()
        sign_in(page, site, "organiser", site.password)
        page.goto(f"{site.url}/tasks/demo/campaigns/new/")
        while page.locator("[name=submissions]:checked").count() < 4:
            page.reload()
        hours = page.locator("#cost strong")
        before = hours.inner_text()
        page.get_by_label("Sentences", exact=True).fill(str(sentences))
        expect(hours).not_to_have_text(before)
        for option in options:
            page.get_by_label(option).check()
        page.get_by_role("button", name="Open the campaign").click()
        page.get_by_label("Names, one a line").fill(name)
        page.get_by_role("button", name="Make links").click()
        return page, page.get_by_label(f"Link for {name}").input_value()

    return through_the_form


def rate(page, *scores):
    for score in scores:
        page.keyboard.type(f"{score}\n")


def expect_saved(page):
    expect(page.get_by_text("All saved")).to_be_visible()


def test_a_batch_by_keyboard_loses_and_doubles_nothing_when_the_connection_drops(
    site, new_page, invite
):
    dashboard, link = invite("Keyboard")
    page = new_page()
    page.goto(link)
    page.keyboard.press("Enter")
    rate(page, 95)
    expect(page.get_by_text("A score from 80 to 100 fits here.")).to_be_visible()
    page.keyboard.type("\n50\n\n20\n\n5\n\n\n")

    place, slider = page.locator("#place"), page.get_by_role("slider")
    expect(page.get_by_role("heading", name="Batch 1")).to_be_visible()
    expect(slider).to_be_focused()
    length = int(place.inner_text().split("/")[1])
    scores = [(37 * number) % 101 for number in range(length)]
    page.keyboard.press("Enter")
    expect(place).to_have_text(f"1 / {length}")
    assert slider.get_attribute("aria-valuenow") is None

    rate(page, *scores[:20])
    expect_saved(page)
    # The site gets this one, but its acknowledgement is lost.
    page.route("**/answers/", lambda route: (route.fetch(), route.abort()))
    rate(page, scores[20])
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(True)
    page.unroute_all(behavior="wait")
    rate(page, *scores[21:40])
    scores[38] += 1
    for key in ("b", "b", "ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)

    # The page loads again while answers still cannot be sent.
    page.route("**/answers/", lambda route: route.abort())
    page.context.set_offline(False)
    page.reload()
    expect(place).to_have_text(f"41 / {length}")
    page.unroute_all(behavior="wait")
    rate(page, *scores[40:])
    expect(page.get_by_text("This batch is complete")).to_be_visible()
    expect_saved(page)

    assert json.loads(site.python(STORED)) == [scores, length, length + 1]
    dashboard.reload()
    expect(dashboard.locator("#annotators tbody td").nth(1)).to_have_text(str(length))


def test_two_translations_by_touch_and_mouse_on_two_devices(new_page, invite):
    dashboard, link = invite("Touch", "Contrastive", "required terms")
    phone = new_page(has_touch=True, viewport={"width": 390, "height": 800})
    phone.request.post(link)
    laptop = new_page()
    for page in (phone, laptop):
        page.goto(link)
        expect(page.get_by_role("slider").first).to_be_focused()

    for slider in phone.get_by_role("slider").all():
        slider.tap()
    phone.get_by_role("button", name="Next").tap()
    expect_saved(phone)

    for slider in laptop.get_by_role("slider").all():
        slider.click(position={"x": 1, "y": 20})
        expect(slider).to_have_attribute("aria-valuenow", "0")
    laptop.get_by_role("button", name="Next").click()
    expect(laptop.get_by_text("those answers were kept")).to_be_visible()
    laptop.get_by_role("button", name="Back", exact=True).click()
    expect(laptop.get_by_role("slider").first).to_have_attribute("aria-valuenow", "50")

    dashboard.on("dialog", lambda dialog: dialog.accept())
    dashboard.get_by_role("button", name="Revoke").click()
    expect(dashboard.get_by_text("Revoked", exact=True)).to_be_visible()
    rate(laptop, 80)
    expect(laptop.get_by_text("Ask the organisers for a new one")).to_be_visible()
    expect(laptop.get_by_text("Not saved")).to_be_visible()


def swipe(page, element, right, down):
    """With a finger, from the middle of the element."""
    box, session = element.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for step in range(9):
        point = {"x": x + right * step / 8, "y": y + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_on_a_phone_a_scroll_sets_nothing_and_trouble_stays_in_view(new_page, invite):
    dashboard, link = invite("Phone", "Contrastive")
    page = new_page(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 500})
    page.request.post(link)
    page.goto(link)
    slider = page.get_by_role("slider").first
    expect_saved(page)
    page.keyboard.type("90")
    expect(page.get_by_text("Press Next to save")).to_be_visible()
    expect(page.get_by_text("All saved")).to_be_hidden()

    slider.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    swipe(page, slider, -12, -100)
    expect(slider).to_have_attribute("aria-valuenow", "90")
    assert page.evaluate("scrollY") > top
    page.reload()
    slider.scroll_into_view_if_needed()
    swipe(page, slider, -slider.bounding_box()["width"] / 4, 5)
    expect(slider).to_have_attribute("aria-valuenow", "25")

    def answer_and_scroll_down():
        for each in page.get_by_role("slider").all():
            each.tap()
        page.get_by_role("button", name="Next").tap()
        page.get_by_role("button", name="Read the instructions").scroll_into_view_if_needed()

    page.context.set_offline(True)
    answer_and_scroll_down()
    expect(page.get_by_text("No connection")).to_be_in_viewport()
    dashboard.on("dialog", lambda dialog: dialog.accept())
    dashboard.get_by_role("button", name="Close").click()
    expect(dashboard.get_by_text("Closed the campaign")).to_be_visible()
    page.context.set_offline(False)
    answer_and_scroll_down()
    for text in ("Not saved", "This campaign is closed"):
        expect(page.get_by_text(text)).to_be_in_viewport()


def test_a_reload_as_the_connection_returns_keeps_the_place(new_page, invite):
    _, link = invite("Reload")
    page = new_page()
    page.request.post(link)
    page.goto(link)
    expect_saved(page)
    # The site makes this page before it has the nine answers, and the browser shows it after.
    early = page.request.get(link)
    rate(page, *range(1, 10))
    expect_saved(page)
    page.route(link, lambda route: route.fulfill(response=early))
    page.reload()
    expect(page.locator("#place")).to_contain_text("10 /")
    page.keyboard.press("b")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuenow", "9")
    rate(page, 77)
    expect_saved(page)
    expect(page.locator("#overtaken")).to_be_hidden()


def test_whoever_finds_no_batch_left_is_told_so_and_practises_no_more(new_page, invite):
    dashboard, link = invite("Late", sentences=2)
    page = new_page()
    page.goto(link)
    page.keyboard.type("\n" + "50\n\n" * 4)
    expect(page.get_by_text("You are ready")).to_be_visible()
    dashboard.get_by_label("Names, one a line").fill("First\nSecond")
    dashboard.get_by_role("button", name="Make links").click()
    for name in ("First", "Second"):
        page.request.post(dashboard.get_by_label(f"Link for {name}").input_value())
    for button in ("Start", "Look again"):
        with page.expect_navigation():
            page.get_by_role("button", name=button).click()
        expect(page.get_by_text("There is nothing more for you")).to_be_visible()


def test_sliders_take_another_scale_and_a_field(new_page, invite):
    _, link = invite("Severity", sentences=2)
    page = new_page()
    page.request.post(link)
    html = page.request.get(link).text()
    html = html.replace('min="0" aria-valuemax="100"', 'min="1" aria-valuemax="5"')
    html = html.replace('<div class="scale">', '<input name="comment"><div class="scale">')
    page.route(link, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.route("**/answers/", lambda route: route.fulfill(status=204))
    page.goto(link)
    expect_saved(page)
    page.get_by_role("slider").click()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuenow", "3")
    page.keyboard.type("24")
    page.locator("[name=comment]").press_sequentially("bad 1")
    with page.expect_request("**/answers/") as sent:
        page.get_by_role("button", name="Next").click()
    assert sent.value.post_data_json["answers"] == [{"score": 4, "comment": "bad 1"}]
    page.keyboard.press("b")
    expect(page.locator("[name=comment]")).to_have_value("bad 1")
