"""API tokens. Only their digests are stored, so a token is shown once."""

import hashlib
import secrets

from yakugo_platform.accounts.models import ApiToken, User
from yakugo_platform.refusals import clean_name


def digest(token: str) -> str:
    # A token is 256 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


def issue_token(user: User, name: str) -> str:
    token = f"ykg_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=clean_name(name), digest=digest(token))
    return token


def token_holder(token: str) -> User | None:
    return User.objects.filter(is_active=True, tokens__digest=digest(token)).first()
