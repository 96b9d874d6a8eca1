from typing import Any

from django.db import migrations


def keep_references(apps: Any, schema_editor: Any) -> None:
    """Earlier campaigns read their test set's references as they were at each moment."""
    Texts = apps.get_model("tasks", "Texts")
    References = apps.get_model("annotation", "References")
    campaigns = apps.get_model("annotation", "Campaign").objects
    for campaign in campaigns.filter(protocol__in=["direct", "contrastive"]):
        texts = Texts.objects.get(pk=campaign.test_set_id)
        References.objects.create(campaign=campaign, lines=texts.references[0])


class Migration(migrations.Migration):
    dependencies = [("annotation", "0002_scores_and_references"), ("tasks", "0001_initial")]

    operations = [migrations.RunPython(keep_references, migrations.RunPython.noop)]
