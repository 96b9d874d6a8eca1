from django.apps import AppConfig


class BaselinesConfig(AppConfig):
    name = "yakugo_platform.baselines"

    def ready(self) -> None:
        from yakugo_platform.baselines.runs import follow_revision
        from yakugo_platform.submissions.baselines import revision_followers

        revision_followers.append(follow_revision)
