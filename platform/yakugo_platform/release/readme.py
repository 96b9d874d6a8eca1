"""The archive's README, with the commands that give its numbers again."""

import json
import shlex

from django.template.loader import render_to_string

from yakugo import __version__
from yakugo_platform.human.correlations.samples import HUMAN_SCORES, sample_of_rankings
from yakugo_platform.release.data_files import gold_scores
from yakugo_platform.release.layout import Part
from yakugo_platform.submissions.reproducing import score_command
from yakugo_platform.tasks.models import Task


def readme(task: Task, parts: list[Part]) -> str:
    rankings = [part.main_ranking for part in parts if part.main_ranking]
    context = {
        "task": task,
        "version": __version__,
        "caveats": [
            (folder, text)
            for part in parts
            for folder, each in part.ranking_folders.items()
            for text in each.caveats
        ],
        "sections": [(part, commands) for part in parts if (commands := _commands(part))],
        "golds": [(part, json.dumps(gold_scores(part))) for part in parts],
        "correlated": [
            human for human in HUMAN_SCORES if sample_of_rankings(rankings, human).points
        ],
    }
    return render_to_string("release/README.md", context)


def _commands(part: Part) -> list[str]:
    rank = [
        shlex.join(["yakugo", "rank", f"{folder}/ratings.csv", "--method", each.figures["method"]])
        for folder, each in part.ranking_folders.items()
    ]
    return [_score(part), *rank] if part.ranked else rank


def _score(part: Part) -> str:
    outputs = map(part.output_path, part.ranked)
    command = score_command(part.test_set, *outputs, path=part.paths.__getitem__)
    return f"{command} --significance"
