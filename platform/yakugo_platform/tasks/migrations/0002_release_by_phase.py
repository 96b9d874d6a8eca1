from typing import Any

from django.db import migrations, models


def release_each_phase(apps: Any, editor: Any) -> None:
    for task in apps.get_model("tasks", "Task").objects.exclude(released_at=None):
        # A phase that had not opened was released by mistake.
        opened = models.Q(opens=None) | models.Q(opens__lte=task.released_at)
        task.phases.filter(opened).update(released_at=task.released_at)


class Migration(migrations.Migration):
    dependencies = [("tasks", "0001_initial")]

    operations = [
        migrations.AddField("phase", "released_at", models.DateTimeField(blank=True, null=True)),
        migrations.RunPython(release_each_phase),
    ]
