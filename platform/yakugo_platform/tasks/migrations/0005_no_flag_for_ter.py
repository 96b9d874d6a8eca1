from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tasks", "0004_metrics_of_a_track")]

    operations = [migrations.RemoveField("track", "reports_ter")]
