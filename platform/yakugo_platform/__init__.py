"""The Yakugo site and its Celery jobs."""
