from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class AnnotationConfig(AppConfig):
    name = "yakugo_platform.annotation"

    def ready(self) -> None:
        autodiscover_modules("protocols")
