from typing import Any

from django.db import migrations, models

from yakugo.metrics.tokenizers import default_tokenizer
from yakugo_platform.tasks.models import wat_metrics


def keep_scoring(apps: Any, editor: Any) -> None:
    for track in apps.get_model("tasks", "Track").objects.all():
        if track.reports_ter:
            track.metrics.append("ter")
        former = {"ja": "ja-mecab", "zh": "zh"}.get(track.target_language, "13a")
        if not track.tokenize and former != default_tokenizer(track.target_language):
            track.tokenize = former
        track.save()


class Migration(migrations.Migration):
    dependencies = [("tasks", "0003_limits_languages_and_log")]

    operations = [
        migrations.AddField("track", "metrics", models.JSONField(default=wat_metrics)),
        migrations.AddField(
            "track", "official_metric", models.CharField(default="exact_bleu", max_length=100)
        ),
        migrations.RunPython(keep_scoring),
    ]
