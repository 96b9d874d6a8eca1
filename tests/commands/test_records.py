"""The operator's commands, and the API of the site that they set up."""

import httpx

from tests.live import DEMO, LiveSite, wait_for


def test_a_new_teams_token_uploads_and_gets_its_score(tmp_path, yakugo_command):
    site = LiveSite(tmp_path / "home")
    assert site.run("task", "import", DEMO) == "Imported demo (en-ja, ja-en), with 8 new entries."
    headers = {"Authorization": f"Bearer {site.run('team', 'add', 'demo', 'A+B')}"}
    again = yakugo_command("team", "add", "demo", "a+b", env=site.environment)
    assert (again.returncode, again.stdout) == (1, "")
    assert "already has a team" in again.stderr
    assert (tmp_path / "home").stat().st_mode & 0o077 == 0

    with site.serving(), httpx.Client(base_url=site.url, headers=headers, timeout=60) as api:
        assert site.url.startswith("http://127.0.0.1:")
        files = {"file": ("mine.txt", (DEMO / "ja-en/reference.txt").read_bytes())}
        entry = api.post("/api/v1/tasks/demo/tracks/ja-en/submissions", files=files).json()
        scores = wait_for(lambda: api.get(f"/api/v1/submissions/{entry['id']}").json()["scores"])
        assert round(scores["exact_bleu"], 6) == 100
        assert "URLconf" not in api.get("/nowhere").text
