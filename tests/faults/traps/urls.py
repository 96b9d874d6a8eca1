"""The site's addresses, and a few that are slow or large at will."""

import os
import threading

from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from tests.faults.traps.jobs import wait_at_gate
from yakugo_platform.urls import *  # noqa: F403
from yakugo_platform.urls import urlpatterns


def download(request):
    def parts():
        yield from [bytes(10**6)] * int(request.GET["megabytes"])
        if "fail" in request.GET:
            raise RuntimeError

    return StreamingHttpResponse(parts())


@csrf_exempt
def echo(request):
    return JsonResponse({"size": len(request.body), "process": os.getpid()})


def wait(request):
    wait_at_gate(threading.get_ident())
    return JsonResponse({})


urlpatterns += [path(f"traps/{view.__name__}/", view) for view in (download, echo, wait)]
