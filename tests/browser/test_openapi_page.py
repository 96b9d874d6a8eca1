from playwright.sync_api import expect


def test_a_call_can_be_tried_under_the_content_security_policy(site, new_page):
    with site.serving():
        page = new_page()
        page.goto(f"{site.url}/api/v1/docs")
        page.get_by_text("/api/v1/me").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("Send a valid API token")
