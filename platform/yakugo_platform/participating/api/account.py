from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from ninja import Router, Schema, Status

from yakugo_platform.accounts.models import ApiToken
from yakugo_platform.accounts.tokens import digest, issue_token
from yakugo_platform.accounts.users import signed_in

router = Router(tags=["Account"])


class MembershipOut(Schema):
    task: str
    team: str
    status: str


class AccountOut(Schema):
    username: str
    email: str
    teams: list[MembershipOut]


class TokenIn(Schema):
    name: str


class TokenOut(TokenIn):
    id: int
    created_at: datetime


class NewTokenOut(TokenOut):
    token: str


@router.get("/me", response=AccountOut)
def get_account(request: HttpRequest) -> dict[str, Any]:
    """The account that holds this token, and its teams."""
    account = signed_in(request)
    teams = [
        {"task": member.task.slug, "team": member.team.name, "status": member.team.status}
        for member in account.memberships.select_related("task", "team").order_by("task")
    ]
    return {"username": account.username, "email": account.email, "teams": teams}


@router.get("/tokens", response=list[TokenOut])
def list_tokens(request: HttpRequest) -> QuerySet[ApiToken]:
    """Your tokens' names. The tokens themselves are not stored."""
    return signed_in(request).tokens.order_by("pk")


@router.post("/tokens", response={201: NewTokenOut})
def create_token(request: HttpRequest, response: HttpResponse, body: TokenIn) -> Status:
    """A further token, shown only this once."""
    add_never_cache_headers(response)
    token = issue_token(signed_in(request), body.name)
    return Status(201, vars(ApiToken.objects.get(digest=digest(token))) | {"token": token})


@router.delete("/tokens/{int:id}", response={204: None})
def revoke_token(request: HttpRequest, id: int) -> Status:
    """The token stops working at once."""
    get_object_or_404(signed_in(request).tokens, pk=id).delete()
    return Status(204, None)
