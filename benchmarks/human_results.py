"""Time the site's pages of human results at two sizes of import, on simulated ratings.

Run: python benchmarks/human_results.py
"""

import os
import tempfile
from functools import partial
from pathlib import Path

import django
from common import fastest
from ranking import simulate

SIZES = (20_000, 1_000_000)
SYSTEMS = 16
PAGES = ("", "review/", "annotators/", "ranking.csv")


def measure(folder: Path, count: int) -> dict[str, float]:
    from django.test import Client

    from yakugo_platform.accounts.models import User
    from yakugo_platform.evaluation.models import Evaluation
    from yakugo_platform.evaluation.ranking import update_ranking
    from yakugo_platform.submissions.revising import set_texts
    from yakugo_platform.tasks.models import Task, Texts

    task = Task.objects.create(slug=f"size-{count}")
    track = task.tracks.create(slug="ja-en", source_language="ja", target_language="en")
    lines = [f"Sentence {number}." for number in range(count // SYSTEMS)]
    texts = Texts(sources=lines, references=[lines], terms=[[]] * len(lines))
    test_set = set_texts(track, task.phases.create(), texts, None)
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser(task.slug))

    simulate(folder / "ratings.csv", count, SYSTEMS)
    with (folder / "ratings.csv").open("rb") as file:
        form = {"test_set": test_set.pk, "name": "Simulated", "method": "appraise", "ratings": file}
        times = {
            "import": fastest(partial(client.post, f"/tasks/{task.slug}/human/import/", form), 1)
        }
    evaluation = Evaluation.objects.get(test_set=test_set)
    times["job"] = fastest(partial(update_ranking, evaluation), 1)

    def get(page: str) -> None:
        assert client.get(evaluation.get_absolute_url() + page).status_code == 200

    times |= {page or "ranking": fastest(partial(get, page), 10) for page in PAGES}
    return times | {"export": fastest(partial(get, "ratings-yakugo.csv"), 1)}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YAKUGO_HOME"] = folder
        for elsewhere in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(elsewhere, None)
        os.environ["DJANGO_SETTINGS_MODULE"] = "yakugo_platform.settings"
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        # The first round pays for imports and templates.
        _, *results = (measure(Path(folder), count) for count in (1_000, *SIZES))
    print(f"{'ms':12}", *(f"{count:>10,}" for count in SIZES))
    for step in results[0]:
        print(f"{step:12}", *(f"{1000 * times[step]:10.0f}" for times in results))


if __name__ == "__main__":
    main()
