import uuid
from typing import Any

from django.db import migrations, models

from yakugo.languages import is_unspaced
from yakugo.terms import TermRule


def score_again_where_rules_changed(apps: Any, editor: Any) -> None:
    """Or old and new scores would share a table. Frozen results stay as they are."""
    Job = apps.get_model("jobs", "Job")
    unfrozen = apps.get_model("tasks", "Texts").objects.filter(
        test_set__track__task__frozen_at=None
    )
    for texts in unfrozen.iterator(chunk_size=1):
        test_set = texts.test_set
        if _lacks_a_reference(texts.references) or _has_another_rule(test_set.track):
            test_set.revision = uuid.uuid4()
            test_set.save()
            entries = test_set.submissions.filter(status="scored")
            for entry in entries.values_list("pk", flat=True):
                Job.objects.create(kind="score", subject_id=entry, queue="scoring")
            entries.update(
                status="queued", signature="", scores=None, intervals=None, mended_scores=None
            )


def _lacks_a_reference(references: list[list[str]]) -> bool:
    return any(any(lines) and not all(lines) for lines in zip(*references, strict=True))


def _has_another_rule(track: Any) -> bool:
    """Only Japanese and Chinese counted as written without spaces."""
    language = track.target_language
    if language in ("ja", "zh") or not is_unspaced(language):
        return False
    keeps_case = not (track.case_sensitive or TermRule(language).ignores_case)
    return keeps_case or track.whole_words or "ter" in track.metrics


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("submissions", "0001_initial"),
        ("tasks", "0005_no_flag_for_ter"),
    ]

    operations = [
        migrations.AlterField(
            "measurement",
            "resamples",
            models.BinaryField(help_text="The official score on each bootstrap resample."),
        ),
        migrations.RunPython(score_again_where_rules_changed),
    ]
