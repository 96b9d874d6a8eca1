"""The demo's results: WAT's published figures, and simulated ratings that stay unpublished."""

import random
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from yakugo.formats.files import File
from yakugo.tables import to_csv
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.human.correlations.score_tables import import_table, set_published
from yakugo_platform.human.rankings.imports import import_ratings
from yakugo_platform.human.rankings.matching import candidates
from yakugo_platform.lookups import list_test_sets
from yakugo_platform.submissions.stored import lines_of
from yakugo_platform.tasks.models import Task, TestSet
from yakugo_platform.tasks.texts import texts_of

WAT_TABLE = Path(__file__).with_name("wat_2021_2022.csv")
WAT_NOTE = """\
The 13 systems of the restricted translation task at WAT 2021 and 2022. The figures are the work
of that task's organisers and annotators (`Chanabe-k/wat2021_restricted` and
`Chanabe-k/wat2022_restricted` on GitHub, CC BY-SA 4.0). Exact+BLEU and the human score, a mean of
source-based direct assessment, are as they published them; BLEU comes from their result files, and
exact match was counted from their filtered outputs. Read them with two doubts in mind:

- Both post-edited ja-en systems of 2022 stand at the 100% exact match that their authors report.
  Stray backslashes bring the stored copies of their outputs down to 97.8%.
- Going by the raw ratings, the published table may have exchanged the human scores of the two
  single en-ja systems of 2022. Exchanged back, BLEU would lead Exact+BLEU in Spearman,
  0.828 to 0.770.
"""
ANNOTATORS = 6
_KEYS = ("annotator", "system", "segment", "kind", "score")


def add_results(task: Task, organiser: User) -> None:
    viewer = Viewer(organiser, task)
    file = File(WAT_TABLE.name, WAT_TABLE.read_bytes())
    table = import_table(viewer, "WAT 2021–2022, as published", file, "da", WAT_NOTE)
    set_published(viewer, table, True)
    for test_set in list_test_sets(task):
        rows = (dict(zip(_KEYS, row, strict=True)) for row in _simulate(test_set))
        ratings = File("simulated-ratings.csv", to_csv(_KEYS, rows).encode())
        import_ratings(viewer, test_set, "Simulated ratings", [ratings], is_simulated=True)


def _simulate(test_set: TestSet) -> Iterator[tuple[str, str, int, str, int]]:
    """Two scores for each translation: its likeness to the reference, with a bias and noise."""
    chance, references = random.Random(test_set.track.slug), texts_of(test_set).references[0]
    outputs = {str(entry): lines_of(entry) for entry in candidates(test_set) if entry.team}
    biases = {f"simulated-{number + 1}": chance.gauss(0, 6) for number in range(ANNOTATORS)}
    for system, lines in (outputs | {"Reference": references}).items():
        for segment, (line, reference) in enumerate(zip(lines, references, strict=True), 1):
            quality = 25 + 65 * SequenceMatcher(None, line, reference).ratio()
            for annotator in chance.sample(list(biases), 2):
                drops = {"output": 0, "degraded": 30} if chance.random() < 0.2 else {"output": 0}
                for kind, drop in drops.items():
                    score = round(chance.gauss(quality + biases[annotator] - drop, 9))
                    yield annotator, system, segment, kind, min(max(score, 0), 100)
