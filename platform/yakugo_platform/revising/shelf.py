"""The models that a worker keeps loaded."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings

from yakugo.messages import InputError
from yakugo_platform.revising.offered import models_for_organisers
from yakugo_platform.tasks.models import Track

if TYPE_CHECKING:
    from yakugo_baselines.revising.reviser import Reviser
    from yakugo_baselines.translator import Translator

RELOAD_SECONDS = 60
"""How long a failure to load is told before the model is tried again."""

Languages = tuple[str, str]


class Loaded(NamedTuple):
    translator: "Translator"
    reviser: "Reviser"


class Shelf:
    """A thread loads them, so that one slow download holds up no question for another model."""

    def __init__(self) -> None:
        self._loader = ThreadPoolExecutor(1)
        self._models: dict[tuple[Languages, str], tuple[Future[Loaded], float]] = {}

    def take(self, languages: Languages, name: str) -> Loaded | None:
        """None while it is being loaded. Raises what its loading raised."""
        key, now = (languages, name), time.monotonic()
        if key not in self._models:
            self._models[key] = self._loader.submit(_load, *key), now
        loading, since = self._models.pop(key)
        has_failed = loading.done() and loading.exception()
        if not (has_failed and now - since > RELOAD_SECONDS):
            self._models[key] = loading, since
        while len(self._models) > settings.LOADED_MODELS:
            least_recent = next(iter(self._models))
            self._models.pop(least_recent)[0].cancel()
        return loading.result() if loading.done() else None


def _load(languages: Languages, name: str) -> Loaded:
    from yakugo_baselines.revising.reviser import Reviser
    from yakugo_baselines.translator import Translator

    track = Track(source_language=languages[0], target_language=languages[1])
    if not (model := models_for_organisers(track).get(name)):
        raise InputError("The model {model} is not in this worker's YAKUGO_MODELS.", model=name)
    translator = Translator(track.pair, [model.source])
    reviser = Reviser(translator)
    reviser.warm_up()
    return Loaded(translator, reviser)
