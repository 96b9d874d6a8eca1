"""Sends one step as one person, notes what came back and what changed, and undoes it."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.cookies import SimpleCookie

from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client

from tests.platform.access.audiences import ANNOTATOR, VISITOR
from tests.platform.access.steps import Attached


@dataclass
class Outcome:
    status: int = 0
    location: str = ""
    text: str = ""
    """The headers and the body."""
    queries: list = field(default_factory=list)
    changes: list = field(default_factory=list)
    savepoints: dict = field(default_factory=dict)

    @property
    def is_refusal(self):
        return self.status >= 400 or self.location.startswith("/accounts/login/?next=")

    def watch(self, execute, sql, parameters, many, context):
        assert not any("\0" in p for p in parameters or () if isinstance(p, str)), (
            "PostgreSQL refuses a NUL"
        )
        result = execute(sql, parameters, many, context)
        verb, last_word = sql.split(None, 1)[0], sql.rsplit(None, 1)[-1]
        self.queries.append(sql)
        if verb == "SAVEPOINT":
            self.savepoints[last_word] = len(self.changes)
        elif verb == "ROLLBACK":
            del self.changes[self.savepoints[last_word] :]
        is_change = verb == "INSERT" or (
            verb in ("UPDATE", "DELETE") and context["cursor"].rowcount
        )
        if is_change and not re.search("django_session|web_receipt", sql):
            self.changes.append(sql[:60])
        return result


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Walker:
    def __init__(self, scene):
        self.scene = scene
        self.client = Client()

    def take(self, step, role, **names):
        with undone():
            return self.send(step, role, **names)

    def send(self, step, role, key=None, **names):
        """`key` stands for a page's token, or is a call's Idempotency-Key."""
        held = {} if role == ANNOTATOR else {"link": "guess", "writer_link": "guess"}
        address, fields = step.filled(self.scene.names | held | names)
        is_api = address.startswith("/api/")
        takes_json = step.address.endswith(("{link}/answers/", "{link}/terms/", "ja-en/terms/"))
        wanted = "Authorization" if is_api else "Cookie"
        headers = {k: v for k, v in self.scene.headers.get(role, {}).items() if k == wanted}
        if key and is_api:
            headers["Idempotency-Key"] = key
        elif key and not takes_json:
            fields["csrfmiddlewaretoken"] = key
        options = {"headers": headers}
        if step.method != "GET":
            cache.clear()  # It holds the rate limits.
            has_file = any(isinstance(value, Attached) for value in step.fields.values())
            options["data"] = fields
            if (is_api and not has_file) or takes_json:
                options |= {"data": json.dumps(fields), "content_type": "application/json"}
        self.client.cookies, outcome = SimpleCookie(), Outcome()
        with connection.execute_wrapper(outcome.watch):
            response = getattr(self.client, step.method.lower())(address, **options)
        outcome.status, outcome.location = response.status_code, response.get("Location", "")
        # Only the archive is streamed, and it has tests of its own.
        outcome.text = (
            response.serialize_headers() if response.streaming else bytes(response)
        ).decode()
        return outcome

    def secrets_in(self, outcome):
        return {pattern for pattern in self.scene.secrets if re.search(pattern, outcome.text)}

    def leaks(self, outcome, step, role, stage):
        """Away from their link, an annotator is a visitor like any other."""
        reader = VISITOR if role == ANNOTATOR and "link" not in step.names else role
        return [
            match[0]
            for pattern, audience in self.scene.secrets.items()
            if reader not in audience(stage) and (match := re.search(pattern, outcome.text))
        ]

    def faults(self, step, audience, role, stage):
        outcome, is_allowed = self.take(step, role), role in audience(stage)
        got_in = bool(outcome.changes) if step.is_action else not outcome.is_refusal
        found = [f"sees {secret}" for secret in self.leaks(outcome, step, role, stage)]
        if got_in != is_allowed or (got_in and outcome.is_refusal):
            found.append(f"is {'allowed' if is_allowed else 'barred'}, and got {outcome.status}")
        if outcome.changes and (step.method == "GET" or not is_allowed):
            found.append(f"changes {outcome.changes}")
        return [f"{step}: the {role} {fault}" for fault in found]
