"""What the API's routers share."""

from typing import Any

from django.http import HttpRequest
from ninja.security import HttpBearer

from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.tokens import token_holder
from yakugo_platform.lookups import find_test_set, find_viewer
from yakugo_platform.tasks.models import TestSet

API = "/api/"


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith(API)


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if holder := token_holder(token):
            request.user = holder
        return holder


class OptionalToken(Token):
    """For what a visitor may read too. A wrong token is still refused."""

    def __call__(self, request: HttpRequest) -> Any:
        return super().__call__(request) if self.header in request.headers else request.user


def find_track(request: HttpRequest, task: str, track: str, phase: str) -> tuple[Viewer, TestSet]:
    viewer = find_viewer(request.user, task)
    return viewer, find_test_set(viewer.task, track, phase)
