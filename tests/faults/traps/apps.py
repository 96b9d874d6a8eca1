import os

from django.apps import AppConfig


class Traps(AppConfig):
    name = "tests.faults.traps"

    def ready(self):
        if os.environ.get("TRAP_BOUNDS"):
            from yakugo_platform.operations.serving import connections

            connections.PATIENCE_SECONDS = 4
            connections.MOST_HELD_BYTES = 2_050_000
            connections.Connection.most_open = 20
