from django.db import migrations, models

QUEUES = [("scoring", "Scoring"), ("analysis", "Analysis"), ("gpu", "Gpu"), ("mail", "Mail")]


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [
        migrations.RemoveIndex("job", "jobs_job_queue_ae3279_idx"),
        migrations.RenameField("job", "dispatched_at", "due_at"),
        migrations.RenameField("job", "heartbeat_at", "started_at"),
        migrations.AddField("job", "party", models.CharField(blank=True, max_length=50)),
        migrations.AddField("job", "is_dismissed", models.BooleanField(default=False)),
        migrations.AddField("worker", "job_id", models.BigIntegerField(blank=True, null=True)),
        migrations.AlterField("job", "queue", models.CharField(choices=QUEUES, max_length=20)),
        migrations.AlterField("worker", "queue", models.CharField(choices=QUEUES, max_length=20)),
        migrations.AddIndex(
            "job", models.Index(fields=["queue", "party", "started_at"], name="jobs_job_turns")
        ),
    ]
