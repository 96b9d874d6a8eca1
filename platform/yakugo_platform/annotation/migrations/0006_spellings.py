import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0005_keep_documents"),
        ("tasks", "0006_conditions_and_glossaries"),
    ]

    operations = [
        migrations.CreateModel(
            name="Spellings",
            fields=[
                (
                    "test_set",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tasks.testset",
                    ),
                ),
                ("lines", models.JSONField()),
            ],
        ),
    ]
