"""The models that the operator lets organisers run, and what else a run needs."""

from pathlib import PurePath

from django.conf import settings

from yakugo.messages import Message
from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_platform.jobs.models import Queue, Worker


def listed_models() -> dict[str, str]:
    """Each model's folder or hub name, by a short name that gives no path away."""
    models = {BUNDLED_MODEL.name: str(BUNDLED_MODEL)} if BUNDLED_MODEL.is_dir() else {}
    for entry in map(str.strip, settings.BASELINE_MODELS):
        name, _, source = entry.rpartition("=")
        models[name or PurePath(source).name] = source
    return models


def missing_needs() -> list[Message]:
    workers = list(Worker.objects.alive().filter(queue=Queue.GPU))
    missing = []
    if not listed_models():
        missing.append(
            Message(
                "No model is listed. The site's operator can list model folders or Hugging Face"
                " names in YAKUGO_MODELS."
            )
        )
    if not workers:
        missing.append(
            Message(
                "No worker serves the gpu queue, so runs will wait. The site's operator can start"
                " one with “yakugo worker --queue gpu”; it also works without a GPU."
            )
        )
    elif not any(worker.has_torch for worker in workers):
        missing.append(
            Message(
                "The gpu queue's worker has no PyTorch. The site's operator can install Yakugo"
                " there with its “baselines” extra."
            )
        )
    return missing
