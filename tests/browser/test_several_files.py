import shutil

from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.live import DEMO


def test_several_files_stay_chosen_while_their_tracks_are_settled(site, new_page, tmp_path):
    site.run("task", "import", DEMO)
    password = site.run("user", "add", "participant")
    site.run("team", "add", "demo", "Takano", "--member", "participant")
    named = shutil.copy(DEMO / "ja-en/systems/Katsura.txt", tmp_path / "Takano.jaen.txt")
    source = shutil.copy(DEMO / "en-ja/source.txt", tmp_path / '出力 "2".txt')

    with site.serving():
        page = new_page(viewport={"width": 390, "height": 800})
        sign_in(page, site, "participant", password)
        page.goto(f"{site.url}/tasks/demo/upload/")
        tracks = page.locator("#matching select")
        page.get_by_label("Output files").set_input_files(source)
        expect(tracks).to_have_count(1)
        page.get_by_label("Output files").set_input_files([named, source])
        expect(tracks.first).to_have_value("ja-en")
        expect(tracks.last).to_have_value("")
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        tracks.last.select_option("en-ja")
        page.get_by_role("button", name="Upload and score").click()
        expect(page.get_by_role("alert")).to_contain_text("No file was uploaded")
        page.get_by_label("Upload it anyway").check()
        page.get_by_role("button", name="Upload and score").dblclick()
        expect(page.get_by_text("2 files are uploaded.")).to_be_visible()
        expect(page.locator("#live tbody tr")).to_have_count(2)
