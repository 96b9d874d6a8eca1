from typing import Any

from django.db import migrations

from yakugo.messages import Message
from yakugo_platform.jobs.paths import without_paths


def hide_paths(apps: Any, schema_editor: Any) -> None:
    for job in apps.get_model("jobs", "Job").objects.filter(reason__isnull=False):
        reason = Message.from_json(job.reason)
        if (shown := without_paths(reason)).values != reason.values:
            job.reason, job.traceback = shown.to_json(), job.traceback or str(reason)
            job.save()


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_turns")]

    operations = [migrations.RunPython(hide_paths, migrations.RunPython.noop)]
