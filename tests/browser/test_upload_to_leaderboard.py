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

        page.get_by_label("Output file").set_input_files(output)
        page.get_by_label("System name").fill("First try")
        page.get_by_role("button", name="Upload and score").click()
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
