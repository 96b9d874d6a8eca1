"""The marks with which a glossary says that a term is not to be used."""

import re
from functools import lru_cache

from yakugo.formats.spreadsheets import heading

_REJECTED = re.compile(
    "(?:is)?(?:deprecated|superseded|obsolete|outdated|retired|withdrawn|forbidden|prohibited"
    "|banned|blacklisted|disallowed|rejected|discouraged|avoid|do(?:not|n['’]t)use|nonterm"
    "|not(?:recommended|allowed|permitted|tobeused)|veraltet|verboten|abgelehnt|interdit"
    "|déconseillé|obsolète|obsoleto|prohibido|非推奨|(?:使用)?禁止|使用不可|廃止|禁用|弃用)"
    r"(?:term|語|用語)?(?:admnsts)?"
)
_STATUS = re.compile(
    "status|evaluation|authori[sz]ation|acceptab|terminfo|usage|状態|状态|ステータス"
)
_YES = {"true", "yes", "y", "1", "x", "wahr", "vrai", "ja", "oui", "はい", "是", "○", "✓"}


@lru_cache(maxsize=1024)
def is_status(label: str) -> bool:
    """Whether a column or a field of this name may reject a term."""
    return bool(_STATUS.search(heading(label)) or _REJECTED.search(heading(label)))


@lru_cache(maxsize=1024)
def rejects(label: str, value: str) -> bool:
    """True for `status: Not recommended`, for `forbidden: true`, and for memoQ's `…;NonTerm`."""
    if heading(value) in _YES:
        return bool(_REJECTED.search(heading(label)))
    return any(_REJECTED.fullmatch(part) for part in re.split(r"[;,:|()./!]", heading(value)))
