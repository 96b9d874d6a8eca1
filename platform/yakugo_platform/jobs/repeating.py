import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import NoReturn

from django.db import Error, close_old_connections

logger = logging.getLogger(__name__)


def repeat(step: Callable[[], None], interval: timedelta) -> NoReturn:
    """Call `step` for ever, outlasting any time for which the database is away."""
    while True:
        try:
            close_old_connections()
            step()
        except Error as error:
            logger.warning("%s waits for the database: %s", step.__name__, error)
        time.sleep(interval.total_seconds())


def when_possible(step: Callable[[], None]) -> None:
    """Call `step` once, as soon as the database allows."""
    while True:
        try:
            close_old_connections()
            return step()
        except Error:
            time.sleep(1)
