from typing import Any

from django.db import migrations

SCALE = {"name": "Adequacy", "lowest": 0, "highest": 100, "lower_is_better": False}
SETTINGS_SAVED = "Changed the settings of the human ranking “{name}”."


def complete(apps: Any, schema_editor: Any) -> None:
    for evaluation in apps.get_model("evaluation", "Evaluation").objects.iterator():
        for figures in filter(None, (evaluation.ranking, evaluation.published)):
            figures |= {"name": evaluation.name, "scale": SCALE}
            for system in figures["systems"]:
                system["score"] = system["z"]
        if evaluation.campaign_id is None:
            complete_import(apps, evaluation)
        evaluation.save()


def complete_import(apps: Any, evaluation: Any) -> None:
    texts = apps.get_model("tasks", "Texts").objects.get(pk=evaluation.test_set_id)
    apps.get_model("evaluation", "RatedTexts").objects.create(
        evaluation=evaluation, sources=texts.sources, references=texts.references[0]
    )
    segments = {row[0] for system in evaluation.sentence_scores.all() for row in system.rows}
    evaluation.evidence = [[segment, "", []] for segment in sorted(segments)]

    task = evaluation.test_set.track.task
    saved = {"template": SETTINGS_SAVED, "values": {"name": evaluation.name}}
    if saved not in task.log.values_list("message", flat=True):
        evaluation.first_line = None  # It was a guess.
    # Overlapping files and Appraise's are read differently now. Frozen results stay as they are.
    files = [bytes(data) for data in evaluation.files.values_list("data", flat=True)]
    if not task.frozen_at and (len(files) > 1 or any(b"TGT" in data for data in files)):
        evaluation.revision += 1


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0002_lines_and_rated_texts"), ("tasks", "0001_initial")]

    operations = [migrations.RunPython(complete, migrations.RunPython.noop)]
