from typing import Any

from django.db import migrations, models


def keep_documents(apps: Any, schema_editor: Any) -> None:
    """Earlier campaigns read their test set's documents as they were at each moment."""
    References = apps.get_model("annotation", "References")
    for texts in apps.get_model("tasks", "Texts").objects.only("documents"):
        if texts.documents:
            References.objects.filter(campaign__test_set=texts.pk).update(documents=texts.documents)


class Migration(migrations.Migration):
    dependencies = [("annotation", "0004_damage"), ("tasks", "0003_limits_languages_and_log")]

    operations = [
        migrations.AddField(
            model_name="references",
            name="documents",
            field=models.JSONField(help_text="For each line, its domain and document.", null=True),
        ),
        migrations.RunPython(keep_documents, migrations.RunPython.noop),
    ]
