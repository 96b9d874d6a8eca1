"""What every page gets from site.js: one action for two clicks, and an outcome that is seen."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.live import DEMO, LiveSite

DESK = "/tasks/demo/organise"
PHONE = {"viewport": {"width": 390, "height": 500}}
COUNT_SENT = "sent = 0; addEventListener('submit', (event) => (sent += !event.defaultPrevented))"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("home"))
    site.password = site.run("user", "add", "hana", "--operator")
    site.run("task", "import", DEMO)
    with site.serving("--web-only"):
        yield site


@pytest.fixture
def page(site, new_page):
    page = new_page(**PHONE)
    sign_in(page, site, "hana", site.password)
    return page


@pytest.fixture
def preview(site, page):
    """The button of a form that htmx sends, with a file chosen."""
    page.goto(f"{site.url}{DESK}/tracks/ja-en/data/main/")
    page.locator("[name=source]").set_input_files(DEMO / "ja-en/source.txt")
    return page.get_by_role("button", name="Preview")


def test_a_double_click_sends_a_form_once(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/accounts/signup/")
    for name, text in {"username": "ken", "email": "k@example.org", "password1": "x"}.items():
        page.locator(f"[name={name}]").fill(text)
    # No content: the page stays, as it does while a slow site thinks.
    page.route("**/signup/", lambda route: route.fulfill(status=204))
    page.evaluate(COUNT_SENT)
    button = page.get_by_role("button", name="Sign up")
    button.dblclick()
    assert page.evaluate("sent") == 1
    page.wait_for_timeout(800)
    button.click()
    assert page.evaluate("sent") == 2


def test_an_error_below_the_fold_comes_into_view(site, page):
    page.goto(f"{site.url}{DESK}/phases/main/")
    field = page.locator("[name=total_limit]")
    expect(field).not_to_be_in_viewport()
    field.evaluate("(field) => { field.form.noValidate = true; field.value = -1 }")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".errorlist")).to_be_in_viewport()
    expect(field).to_be_focused()


def test_a_failed_request_is_reported_until_one_succeeds(page, preview):
    page.context.set_offline(True)
    preview.click()
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text("The site did not answer")
    expect(alert).to_be_in_viewport()
    page.context.set_offline(False)
    preview.click()
    expect(page.get_by_role("button", name="Store this data")).to_be_visible()
    assert alert.count() == 0


def test_an_expired_form_says_so_and_keeps_its_files(page, preview):
    page.context.clear_cookies(name="csrftoken")
    preview.click()
    expect(page.get_by_role("alert")).to_contain_text("This form has expired")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator("#preview")).to_be_empty()
    assert page.locator("[name=source]").input_value().endswith("source.txt")


def test_an_expired_session_leads_to_signing_in_and_back(site, page, preview):
    address = page.url
    page.context.clear_cookies(name="sessionid")
    preview.click()
    page.locator("[name=login]").fill("hana")
    assert page.locator("main").count() == 1 and "/accounts/login/" in page.url
    page.locator("[name=password]").fill(site.password)
    page.locator("[name=password]").press("Enter")
    expect(page).to_have_url(address)
