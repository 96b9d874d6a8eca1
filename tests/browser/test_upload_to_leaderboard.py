import json

from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.live import DEMO


def test_an_upload_reaches_the_leaderboard_through_a_real_worker(
    site, new_page, tmp_path, yakugo_command
):
    site.run("task", "import", DEMO)
    password = site.run("user", "add", "participant")
    site.run("team", "add", "demo", "Takano <b>", "--member", "participant")
    output = DEMO / "en-ja/systems/Katsura.txt"
    options = ["--ref", "reference.txt", "--terms", "terms.dic", "--lang", "ja", "--format", "json"]
    offline = json.loads(yakugo_command("score", output, *options, cwd=DEMO / "en-ja").stdout)
    expected = f"{offline['systems'][0]['exact_bleu']:.2f}"
    short = tmp_path / "short.txt"
    short.write_text("一行だけ\n", encoding="utf-8")

    with site.serving():
        page = new_page()
        sign_in(page, site, "participant", password)
        page.get_by_role("link", name="Kyoto temples").click()
        page.get_by_role("link", name="Upload to en-ja").click()

        page.get_by_label("Output file").set_input_files(short)
        page.get_by_role("button", name="Upload and score").click()
        expect(page.get_by_role("alert")).to_contain_text("60")

        page.get_by_label("Output file").set_input_files(DEMO / "en-ja/source.txt")
        page.get_by_role("button", name="Upload and score").click()
        expect(page.get_by_role("button", name="Upload it anyway")).to_be_visible()
        page.get_by_role("link", name="Choose another file").click()

        page.get_by_label("Output file").set_input_files(output)
        page.get_by_label("System name").fill("First try")
        page.get_by_role("button", name="Only check it").click()
        expect(page.locator("[data-left]")).to_have_text("10")
        page.get_by_role("link", name="Near misses").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download every missed term").click()
        assert "line,term,found,causes" in download.value.path().read_text(encoding="utf-8")
        page.get_by_role("button", name="Upload this file").dblclick()
        expect(page.locator("[data-metric=exact_bleu]")).to_have_text(expected)
        expect(page.get_by_text("Without these misses")).to_be_visible()
        expect(page.locator("mark.near").first).to_be_visible()

        page.get_by_role("link", name="See the leaderboard").click()
        row = page.locator("#ranked tr", has_text="Takano <b>")
        expect(row).to_contain_text("First try")
        expect(row).to_contain_text(expected)
        expect(page.locator("#ranked tbody tr")).to_have_count(5)
        page.get_by_role("link", name="BLEU", exact=True).click()
        expect(page.locator("#ranked tbody tr").first).to_contain_text("Katsura")


def test_an_invitation_outlasts_signing_up_and_signing_in(site, new_page):
    site.run("task", "import", DEMO)
    site.run("team", "add", "demo", "Takano")
    invitation = site.python(
        "from yakugo_platform.teams.models import Team\n"
        "print(Team.objects.get(name='Takano').invitation_url)"
    )
    password = site.run("user", "add", "ren")
    with site.serving("--web-only"):
        newcomer, returning = new_page(), new_page()
        newcomer.goto(site.url + invitation)
        newcomer.get_by_role("banner").get_by_role("link", name="Sign in").click()
        newcomer.get_by_role("link", name="Create an account").click()
        newcomer.get_by_label("Username").fill("aoi")
        newcomer.get_by_label("Email address").fill("aoi@example.org")
        for attempt in ("short", "kamo-river-1"):
            newcomer.get_by_label("Password").fill(attempt)
            with newcomer.expect_navigation():
                newcomer.get_by_role("button", name="Sign up").click()

        returning.goto(site.url + invitation)
        for link in ("Sign up", "Sign in"):
            returning.get_by_role("banner").get_by_role("link", name=link).click()
        returning.get_by_role("link", name="Forgotten your password?").click()
        returning.get_by_role("main").get_by_role("link", name="Sign in").click()
        returning.get_by_label("Username or email address").fill("ren")
        returning.get_by_label("Password").fill("wrong")
        returning.get_by_role("button", name="Sign in").click()
        expect(returning.get_by_role("alert")).to_be_visible()
        for link in ("Sign up", "Sign in"):
            returning.get_by_role("banner").get_by_role("link", name=link).click()
        returning.get_by_label("Username or email address").fill("ren")
        returning.get_by_label("Password").fill(password)
        returning.get_by_role("button", name="Sign in").click()

        for page in (newcomer, returning):
            page.get_by_role("button", name="Join the team").click()
            expect(page.get_by_text("You have joined the team.")).to_be_visible()
