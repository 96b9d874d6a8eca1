"""What every reader of a human ranking's scores must be told, wherever those are shown."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext

from yakugo.messages import Message

Caveat = dict[str, Any]
"""As it is stored: with a ranking's figures, and with the scores that publishing gives an entry."""


def caveat(ranking: str, message: Message) -> Caveat:
    return message.to_json() | {"ranking": ranking}


def told(caveats: Iterable[Caveat]) -> list[str]:
    """Each once, in the reader's language. A page shows those in its context's `caveats`."""
    title = gettext("Human evaluation")
    texts = (f"{title} ({c['ranking']}): {Message.from_json(c).render(gettext)}" for c in caveats)
    return list(dict.fromkeys(texts))
