"""Fills a site with one of everything, under the longest names, and prints each person's pages."""

import json

from yakugo_platform.commands.site import open_site

open_site()

from django.apps import apps  # noqa: E402
from django.db.models import Value  # noqa: E402
from django.db.models.functions import Concat, Left  # noqa: E402

from tests.platform.access import audiences as who  # noqa: E402
from tests.platform.access.rules import RULES  # noqa: E402
from tests.platform.access.scene import build_scene  # noqa: E402

UNBROKEN = "_Transformer_big_ensemble8_reranked_with_terminology_v2_FINAL" * 2
NAMES = {
    "accounts.User": ["username"],
    "accounts.ApiToken": ["name"],
    "tasks.Task": ["title"],
    "teams.Team": ["name", "affiliation"],
    "submissions.Submission": ["name"],
    "submissions.Upload": ["file_name"],
    "annotation.Campaign": ["name"],
    "annotation.Annotator": ["name"],
    "evaluation.Evaluation": ["name"],
    "evaluation.RatingsFile": ["name"],
    "evaluation.ScoreTable": ["name"],
}
ROLES = (who.VISITOR, who.PARTICIPANT, who.ORGANISER, who.OPERATOR, who.ANNOTATOR)


def pages_of(scene, stage):
    """Each address once for the first of the roles that is let in, and again for the organiser."""
    pages = {role: [] for role in ROLES}
    for step, audience in RULES:
        address = step.filled(scene.names)[0]
        roles = [role for role in ROLES if role in audience(stage)]
        is_page = address.partition("?")[0].endswith("/") and not address.startswith("/api/")
        if step.method == "GET" and is_page:
            is_shared = "task" in step.names or "entry" in step.names
            for role in roles if is_shared else roles[:1]:
                pages[role].append(address)
    pages[who.VISITOR].append("/nowhere/")
    pages[who.ANNOTATOR] = [address for address in pages[who.ANNOTATOR] if "/annotate/" in address]
    return pages


scene, stage = build_scene(), who.Stage("open")
scene.enter(stage)
for model, fields in NAMES.items():
    longer = {field: Left(Concat(field, Value(UNBROKEN)), 100) for field in fields}
    apps.get_model(model).objects.update(**longer)
cookies = {role: headers["Cookie"].partition("=")[2] for role, headers in scene.headers.items()}
print(
    json.dumps([[role, cookies.get(role), pages] for role, pages in pages_of(scene, stage).items()])
)
