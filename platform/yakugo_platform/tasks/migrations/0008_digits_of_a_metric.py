from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tasks", "0007_outside_metrics")]

    operations = [
        migrations.AddField(
            model_name="testset",
            name="digits",
            field=models.JSONField(
                default=dict,
                help_text="By outside or learned metric, the decimals that suit its range.",
            ),
        ),
    ]
