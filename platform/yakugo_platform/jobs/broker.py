"""The Celery application, and the one message that it carries: "look at your queue"."""

import logging
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from celery import Celery
from django.conf import settings
from kombu import Connection

WAKE = "yakugo.wake"

logger = logging.getLogger(__name__)


def verifying(url: str) -> str:
    """Left to itself, Kombu takes any certificate."""
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    checks = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    return parts._replace(query=urlencode(checks | dict(parse_qsl(parts.query)))).geturl()


def _broker_options() -> dict[str, Any]:
    if settings.REDIS_URL:
        return {
            "broker_url": verifying(settings.REDIS_URL),
            "broker_transport_options": {"socket_connect_timeout": 1, "socket_timeout": 5},
        }
    folder = settings.HOME / "broker"
    folder.mkdir(exist_ok=True)
    return {
        "broker_url": "filesystem://localhost",
        "broker_transport": "yakugo_platform.jobs.folder_broker:Transport",
        "broker_transport_options": {
            "data_folder_in": str(folder),
            "data_folder_out": str(folder),
            "control_folder": str(folder),
        },
    }


app = Celery("yakugo", fixups=[])
app.conf.update(
    **_broker_options(),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    # No limit: a solo worker takes one message at a time anyway. Under a limit, a message that it
    # failed to acknowledge while Redis was away would hold its one place for ever.
    worker_prefetch_multiplier=0,
)


def _connection() -> Connection:
    return app.connection_for_write(transport_options={"max_retries": 0})


def is_reachable() -> bool:
    try:
        with _connection() as connection:
            connection.connect()
    except Exception:
        return False
    return True


def wake(queue: str) -> None:
    """Tell a worker that a job waits. If the broker is down, the sweeper will try again."""
    try:
        with _connection() as connection:
            app.send_task(WAKE, queue=queue, connection=connection, retry=False)
    except Exception as error:
        logger.warning("the %s queue waits for the broker: %s", queue, error)
