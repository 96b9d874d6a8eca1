"""The log: a line for each change and each slow request, and never a token or a secret link."""

import logging
import re
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from yakugo_platform.jobs.outages import is_outage

if TYPE_CHECKING:
    from django.http import HttpRequest, HttpResponse

Handler = Callable[["HttpRequest"], "HttpResponse"]

SLOW_SECONDS = 1
# Found by their look, so that a new kind of link is hidden too: a long part of an address that
# has a capital, or a long run of hexadecimal digits.
_SECRET = re.compile(
    r"ykg_[\w-]+|(?:(?<=/)|(?<=%2F))(?=[\w:-]*?(?:[A-Z]|[0-9a-f]{20}))[\w:-]{20,}", re.ASCII
)

logger = logging.getLogger("yakugo_platform.requests")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info and record.exc_info[1]
        if error and is_outage(error):
            # Every request fails alike, and a traceback for each would fill what disk is left.
            record.exc_text = " ".join(f"{type(error).__name__}: {error}".split())
        return _SECRET.sub("[hidden]", super().format(record))


def log_requests(get_response: Handler) -> Handler:
    def log(request: "HttpRequest") -> "HttpResponse":
        started = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - started
        if request.method not in ("GET", "HEAD") or seconds > SLOW_SECONDS:
            path = request.get_full_path().partition("?")[0]
            logger.info("%s %s %s took %.3f s", request.method, path, response.status_code, seconds)
        return response

    return log
