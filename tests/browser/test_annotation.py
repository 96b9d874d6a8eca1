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

    def through_the_form(name, *options):
        page = new_page()
        sign_in(page, site, "organiser", site.password)
        page.goto(f"{site.url}/tasks/demo/campaigns/new/")
        while page.locator("[name=submissions]:checked").count() < 4:
            page.reload()
        hours = page.locator("#cost strong")
        before = hours.inner_text()
        page.get_by_label("Sentences", exact=True).fill("32")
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
    expect(dashboard.get_by_text("Revoked")).to_be_visible()
    rate(laptop, 80)
    expect(laptop.get_by_text("Ask the organisers for a new one")).to_be_visible()
    expect(laptop.get_by_text("Not saved")).to_be_visible()
