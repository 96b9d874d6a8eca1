"""The models that each job may use. A server is never one: it cannot be steered, and it costs."""

from yakugo_baselines.bundled import BUNDLED_MODEL
from yakugo_baselines.catalog import ModelFacts, is_server
from yakugo_platform.baselines.listing import models_for
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.tasks.models import Track


def models_for_organisers(track: Track) -> dict[str, ModelFacts]:
    return {name: one for name, one in models_for(track).items() if not is_server(one.source)}


def models_for_teams(track: Track) -> dict[str, ModelFacts]:
    """The bundled one, and those of the track's baselines. So no team starts a download."""
    runs = BaselineRun.objects.filter(test_set__track=track, submission__isnull=False)
    used = set().union(*runs.values_list("model_names", flat=True))
    return {
        name: model
        for name, model in models_for_organisers(track).items()
        if name in used or model.source == str(BUNDLED_MODEL)
    }
