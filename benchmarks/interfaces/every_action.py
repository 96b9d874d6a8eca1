"""Every request that is not a GET, from the access rules, which a test holds complete."""

import re
from functools import partial

from django.test import override_settings

from benchmarks.common import fastest
from benchmarks.interfaces.visit import Times
from tests.platform.access.audiences import EVERYONE, OPERATOR, Stage
from tests.platform.access.rules import RULES
from tests.platform.access.scene import MODEL, build_scene
from tests.platform.access.walker import Walker, undone

CHOICES = ("decision", "action")
"""The fields that tell apart the actions of one address."""


@override_settings(BASELINE_MODELS=[MODEL], ALLOWED_HOSTS=["testserver"])
def time_every_action() -> Times:
    """Each by somebody who may take it, at the first stage that allows it, and then undone."""
    times: Times = {}
    with undone():
        walker = Walker(build_scene())
        for stage in (Stage("open"), Stage("frozen")):
            walker.scene.enter(stage)
            for step, audience in RULES:
                roles = [role for role in (*EVERYONE, OPERATOR) if role in audience(stage)]
                chosen = [step.fields[name].split()[0] for name in CHOICES if name in step.fields]
                address = re.sub("^(/api/v1)?/tasks/{task}", r"\1…", step.address)
                name = ", ".join([f"`{step.method} {address}`", *chosen])
                if step.method != "GET" and roles and name not in times:
                    times[name] = fastest(partial(walker.take, step, roles[-1]))
    return times
