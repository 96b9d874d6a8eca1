"""One task, from its creation to its archive, all in a browser once its organiser can sign in."""

import csv
import io
import json
import shlex
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.live import DEMO

DATA = DEMO / "ja-en"
RATED_SENTENCES = 6
RATINGS = {"Kamo": 80, "Uji": 40}
"""What the annotator gives each team's outputs. Control items get 10."""


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def output_of(team):
    return DATA / "systems" / f"{team}.txt"


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).first.click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def fill(page, fields):
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)


def downloaded(page, link):
    with page.expect_download() as download:
        follow(page, link)
    return download.value.path()


def edit_phase(organiser, closes_in, leaderboard):
    follow(organiser, "Organise", "Phases", "Edit main")
    closes = datetime.now(UTC) + timedelta(days=closes_in)
    fill(organiser, {"Closes": f"{closes:%Y-%m-%dT%H:%M}", "Uploads in all": "2"})
    organiser.get_by_label(leaderboard).check()
    press(organiser, "Save")
    expect(organiser.get_by_role("link", name="Edit main")).to_be_visible()


def create_task(organiser):
    follow(organiser, "Create a task")
    about = {"Title": "Temples", "Short name": "temples", "Data licence": "For **research** only."}
    fill(organiser, about)
    press(organiser, "Create the task")
    edit_phase(organiser, closes_in=1, leaderboard="Hidden")
    follow(organiser, "Tracks and data", "Add a track")
    fill(organiser, {"Source language": "ja", "Target language": "en"})
    press(organiser, "Add the track")
    follow(organiser, "Add data")
    files = {"Sources": "source.txt", "References": "reference.txt", "Terms": "terms.dic"}
    for label, name in files.items():
        organiser.get_by_label(label, exact=True).set_input_files(DATA / name)
    press(organiser, "Preview")
    press(organiser, "Store this data")
    expect(organiser.get_by_text("The data is stored.")).to_be_visible()


def register(page, address, team):
    page.goto(address)
    follow(page, "Take part", "Create an account")
    name = team.lower()
    fill(
        page,
        {"Username": name, "Email address": f"{name}@example.org", "Password": "7 old bridges"},
    )
    press(page, "Sign up")
    fill(page, {"Team name": team})
    press(page, "Form the team")
    press(page, "I accept the licence")
    follow(page, "Overview")
    expect(page.get_by_text("have not approved your team")).to_be_visible()


def upload(page, file, name):
    page.get_by_label("Output file").set_input_files(file)
    fill(page, {"System name": name})
    press(page, "Upload and score")


def rate_a_batch(page, link):
    """Recognises each team's sentences, and returns the scores that it gave them."""
    page.goto(link)
    press(page, "Try a few examples")
    while not page.get_by_text("You are ready").is_visible():
        page.keyboard.type("50\n\n")
    press(page, "Start")
    expect(page.get_by_role("heading", name="Batch 1")).to_be_visible()
    expect(page.get_by_role("slider")).to_be_focused()
    outputs = {team: lines_of(output_of(team)) for team in RATINGS}
    given = {team: {} for team in RATINGS}
    while not page.get_by_text("This batch is complete").is_visible():
        text = page.locator("#items .text").text_content()
        authors = [team for team in RATINGS if text in outputs[team]]
        score = RATINGS[authors[0]] if authors else 10
        for team in authors:
            given[team][text] = score
        page.keyboard.type(f"{score}\n")
    expect(page.get_by_text("All saved")).to_be_visible()
    return {team: list(scores.values()) for team, scores in given.items()}


def test_a_task_runs_from_its_creation_to_its_archive(site, new_page, yakugo_command, tmp_path):
    password = site.run("user", "add", "mori", "--organiser")
    with site.serving():
        organiser, annotator = new_page(), new_page()
        teams = {team: new_page() for team in RATINGS}
        organiser.on("dialog", lambda dialog: dialog.accept())
        sign_in(organiser, site, "mori", password)
        create_task(organiser)
        address = f"{site.url}/tasks/temples/"

        for team, page in teams.items():
            register(page, address, team)
            follow(organiser, "Teams")
            press(organiser, "Approve")
            expect(organiser.locator("tr", has_text=team)).to_contain_text("Approved")

        shown = {}
        for team, page in teams.items():
            page.reload()
            assert lines_of(downloaded(page, "source.txt")) == lines_of(DATA / "source.txt")
            expect(page.get_by_role("link", name="reference.txt")).to_have_count(0)
            follow(page, "Upload to ja-en")
            upload(page, output_of(team), "Final")
            shown[team] = page.locator("[data-metric=exact_bleu]").inner_text()
        late = teams["Uji"]
        follow(late, "Leaderboard")
        expect(late.get_by_text("The organisers have hidden this leaderboard.")).to_be_visible()

        follow(late, "Overview", "Upload to ja-en")
        edit_phase(organiser, closes_in=-1, leaderboard="Public")
        upload(late, output_of("Hiei"), "Too late")
        expect(late.get_by_role("alert")).to_contain_text("The deadline passed")

        follow(organiser, "Campaigns", "New campaign")
        fill(organiser, {"Sentences": str(RATED_SENTENCES), "Ratings of each translation": "1"})
        organiser.get_by_label("Rate the reference").uncheck()
        press(organiser, "Open the campaign")
        fill(organiser, {"Names, one a line": "Annotator One"})
        press(organiser, "Make links")
        link = organiser.get_by_label("Link for Annotator One").input_value()
        given = rate_a_batch(annotator, link)
        assert [len(scores) for scores in given.values()] == [RATED_SENTENCES] * 2
        means = {team: sum(scores) / len(scores) for team, scores in given.items()}

        follow(organiser, "See the results")
        press(organiser, "Publish")
        expect(organiser.get_by_role("button", name="Unpublish")).to_be_visible()
        follow(late, "Leaderboard")
        for team in teams:
            row = late.locator("#ranked tr", has_text=team)
            expect(row).to_contain_text(shown[team])
            expect(row).to_contain_text(f"{means[team]:.1f}")

        follow(organiser, "Organise", "Release")
        press(organiser, "Freeze the results")
        with zipfile.ZipFile(downloaded(organiser, "Download the archive")) as archive:
            archive.extractall(tmp_path)
        annotator.reload()
        expect(annotator.get_by_text("This campaign is closed")).to_be_visible()

    folder = tmp_path / "temples"
    command = next(line for line in lines_of(folder / "README.md") if "yakugo score" in line)
    words = shlex.split(command)[1:]
    again = json.loads(yakugo_command(*words, "--format", "json", cwd=folder, check=True).stdout)
    scores = {system["name"]: system["exact_bleu"] for system in again["systems"]}
    results = folder / "results/main/ja-en"
    board = json.loads((results / "leaderboard.json").read_text("utf-8"))
    assert board["signature"] == again["signature"]
    assert {row["team"] for row in board["rows"]} == set(teams)
    for row in board["rows"]:
        team = row["team"]
        assert row["exact_bleu"] == scores[f"{team}-Final"]
        assert f"{row['exact_bleu']:.2f}" == shown[team]
        assert row["human"] == pytest.approx(means[team])
        stored = folder / f"data/main/system-outputs/ja-en/{team}-Final.txt"
        assert lines_of(stored) == lines_of(output_of(team))
    ratings = (results / "human/ratings.csv").read_text("utf-8")
    assert "Annotator One" not in ratings
    rated = [row for row in csv.DictReader(io.StringIO(ratings)) if row["kind"] == "output"]
    assert len(rated) == 2 * RATED_SENTENCES
