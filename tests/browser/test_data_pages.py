from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.live import DEMO

LATER_PHASE = """
from django.utils import timezone
from yakugo_platform.accounts.models import User
from yakugo_platform.tasks.models import Task
task = Task.objects.get()
task.organisers.add(User.objects.get(username="hana"))
task.phases.create(slug="final", opens=timezone.now())
"""


def test_a_copy_needs_its_tick_and_a_faulty_line_a_second_save(site, new_page):
    site.run("task", "import", DEMO)
    password = site.run("user", "add", "hana")
    site.python(LATER_PHASE)
    with site.serving():
        page, track = (
            new_page(viewport={"width": 390, "height": 900}),
            f"{site.url}/tasks/demo/organise/tracks/ja-en",
        )
        sign_in(page, site, "hana", password)
        page.goto(f"{track}/data/final/")
        page.get_by_label("Copy from another phase").select_option("main")
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("button", name="Store this data").click()
        expect(page.get_by_role("alert")).to_contain_text("100% of their text in common")
        page.get_by_label("Use this data for both final and main").check()
        page.get_by_role("button", name="Store this data").click()
        expect(page.get_by_text("The data is stored.")).to_be_visible()

        page.goto(f"{track}/sentences/2/?phase=final")
        page.get_by_label("Term", exact=True).last.fill("aqueduct")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("alert")).to_contain_text("lacks its term “aqueduct”")
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#s2 li.missing")).to_contain_text("aqueduct")
