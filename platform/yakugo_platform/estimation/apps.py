from django.apps import AppConfig


class EstimationConfig(AppConfig):
    name = "yakugo_platform.estimation"

    def ready(self) -> None:
        from yakugo_platform.annotation.designing import estimators
        from yakugo_platform.estimation.openings import open_later

        estimators.append(open_later)
