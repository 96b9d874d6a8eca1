from importlib import import_module

from django.apps import AppConfig


class HumanConfig(AppConfig):
    name = "yakugo_platform.human"
    label = "evaluation"  # It names the stored tables.

    def ready(self) -> None:
        import_module(f"{self.name}.correlations.jobs")
