from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tasks", "0002_release_by_phase")]

    operations = [
        migrations.RemoveField("task", "released_at"),
        migrations.AlterField(
            "phase", "daily_limit", models.PositiveIntegerField(blank=True, default=10, null=True)
        ),
        migrations.AlterField("track", "source_language", models.CharField(max_length=35)),
        migrations.AlterField("track", "target_language", models.CharField(max_length=35)),
        migrations.AddField(
            "texts",
            "documents",
            models.JSONField(help_text="For each line, its domain and document.", null=True),
        ),
        migrations.AddField(
            "logentry",
            "changes",
            models.JSONField(default=list, help_text="A name, its old value and its new one."),
        ),
    ]
