"""The models that organisers may run, and what else a run needs."""

import os
import re

from django.conf import settings

from yakugo.messages import Message
from yakugo_baselines.catalog import ModelFacts, describe, is_server, offered_models
from yakugo_platform.jobs.models import Queue, Worker
from yakugo_platform.tasks.models import Track


def models_for(track: Track) -> dict[str, ModelFacts]:
    """Those that translate its pair, the operator's first, by names that give no path away."""
    models = {}
    for entry in filter(None, map(str.strip, settings.BASELINE_MODELS)):
        name, _, source = ("", "", entry) if is_server(entry) else entry.partition("=")
        name, source = (name, source) if source else ("", name)
        # Folders for different pairs often end alike, as in ja-en/best and en-ja/best.
        if (model := describe(source)).translates(track.languages):
            models[name or model.short_name] = model
    for model in offered_models(track.languages):
        models.setdefault(model.short_name, model)
    return models


def key_of(name: str) -> str:
    """A server's key. It is no setting and no field, so no page, log or backup can show it."""
    return os.environ.get("YAKUGO_KEY_" + re.sub("[^A-Z0-9]", "_", name.upper()), "")


def missing_needs() -> list[Message]:
    workers = list(Worker.objects.alive().filter(queue=Queue.GPU))
    if not workers:
        return [
            Message(
                "No worker serves the gpu queue, so runs will wait. The site's operator can start"
                " one with “yakugo worker --queue gpu”; it also works without a GPU."
            )
        ]
    if not any(worker.has_torch for worker in workers):
        return [
            Message(
                "The gpu queue's worker has no PyTorch. The site's operator can install Yakugo"
                " there with its “baselines” extra."
            )
        ]
    return []
