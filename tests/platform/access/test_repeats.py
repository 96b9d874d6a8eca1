"""Every action of the site, sent twice, and sent from a page that has gone stale."""

from collections import defaultdict
from urllib.parse import urljoin

import pytest

from tests.platform.access.audiences import (
    ANNOTATOR,
    APPLICANT,
    OPERATOR,
    ORGANISER,
    PARTICIPANT,
    VISITOR,
    Stage,
)
from tests.platform.access.rules import RULES
from tests.platform.access.steps import Step
from tests.platform.access.walker import undone
from tests.platform.forms import fields_of, forms_of

ROLES = (PARTICIPANT, ORGANISER, APPLICANT, OPERATOR, VISITOR, ANNOTATOR)
OPEN, FROZEN = Stage("open"), Stage("frozen")
REPLACING = "/baselines/"
"""Starting a baseline asks for it to replace an earlier run of the same settings."""
TYPED = ".//textarea | .//select | .//input[not(@type='hidden' or @readonly)]"


def actions(stage):
    """Each with somebody who may take it. The frozen stage has only those that it adds."""
    for step, audience in RULES:
        roles = [role for role in ROLES if role in audience(stage)]
        if (
            step.method == "POST"
            and step.is_action
            and roles
            and (stage == OPEN or not audience(OPEN))
        ):
            yield step, roles[0]


@pytest.mark.parametrize("stage", [OPEN, FROZEN], ids=str)
def test_an_action_that_is_sent_twice_happens_once(walker, stage):
    walker.scene.enter(stage)
    faults = []
    for step, role in actions(stage):
        if step.address == "/accounts/login/":  # Each sending must get its cookie.
            continue
        with undone():
            first, second = (walker.send(step, role, key="once") for _ in range(2))
        if not first.changes or second.changes or second.status >= 500:
            faults.append(f"{step}: {first.status}, then {second.status} {second.changes}")
    assert not faults, "\n".join(faults)


def open_forms(walker, role):
    """The forms of every page that the role may open, by the address that they post to."""
    forms = defaultdict(list)
    for step, audience in RULES:
        page = step.filled(walker.scene.names)[0]
        if step.method == "GET" and role in audience(OPEN) and page.partition("?")[0].endswith("/"):
            outcome = walker.take(step, role)
            for form in forms_of(outcome) if "<main" in outcome.text else ():
                address = urljoin(page, form.get("hx-post") or form.get("action") or "")
                forms[address.partition("?")[0]].append((address, form))
    return forms


@pytest.mark.parametrize("role", [PARTICIPANT, ORGANISER])
def test_a_stale_form_undoes_nothing(walker, role):
    """A page is opened, its subject is changed, and its form is then saved as it stood."""
    walker.scene.enter(OPEN)
    forms, faults, tried = open_forms(walker, role), [], set()
    for step, audience in RULES:
        if not (step.method == "POST" and step.is_action and role in audience(OPEN)):
            continue
        path = step.filled(walker.scene.names)[0].partition("?")[0]
        for address, form in forms.get(path, [])[:3]:
            fields = {name: _literal(value) for name, value in fields_of(form).items()}
            with undone():
                walker.send(step, role)
                stale = walker.send(Step("POST", address, fields, True), role)
            # A bare button asks for its change. A form that was typed in may add, but not undo.
            undoes = form.xpath(TYPED) and any(not c.startswith("INSERT") for c in stale.changes)
            if stale.status >= 500 or (undoes and not path.endswith(REPLACING)):
                faults.append(f"{address} after {step}: {stale.status} {stale.changes}")
            tried.add(path)
    assert not faults, "\n".join(faults)
    edits = {
        path
        for path, found in forms.items()
        if any(f.xpath(".//*[@name='seen']") for _, f in found)
    }
    assert edits and edits <= tried


def _literal(value):
    """A list is sent as it is, with no `{names}` filled in."""
    return value if isinstance(value, list) else [value]
