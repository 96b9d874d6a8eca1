"""From the names that a user gives to one model that is ready to search."""

from collections.abc import Sequence
from pathlib import Path

import torch

from yakugo.formats.files import FilePath
from yakugo.messages import InputError
from yakugo_baselines.adapters.base import Adapter
from yakugo_baselines.adapters.ensemble import Ensemble
from yakugo_baselines.adapters.hub import HubAdapter
from yakugo_baselines.adapters.hub_decoders import AnyDecoder, decoder_class, join_projections
from yakugo_baselines.adapters.language_model import LanguageModelAdapter
from yakugo_baselines.adapters.own import OwnAdapter
from yakugo_baselines.model import folder
from yakugo_baselines.model.inputs import Mode
from yakugo_baselines.model.pretrained import Pretrained, load_pretrained
from yakugo_baselines.systems import require_packages

ModelSource = FilePath | folder.Model | Pretrained
"""A folder, a name on the Hugging Face hub, or a model that is already in memory."""


def load_models(
    sources: Sequence[ModelSource],
    languages: tuple[str, str],
    prefix: str | None,
    inline: Mode,
    device: torch.device,
    exact: bool,
) -> Adapter:
    def load(source: ModelSource) -> Adapter:
        if isinstance(source, folder.Model):
            return OwnAdapter("The model", source, languages, inline)
        if isinstance(source, Pretrained):
            if source.network.config.is_encoder_decoder:
                return HubAdapter(source, languages, prefix)
            if prefix:
                raise InputError("{model} takes a prompt, and no prefix.", model=source.name)
            return LanguageModelAdapter(source, languages)
        if folder.is_model_folder(source):
            if prefix:
                raise InputError("{model} takes no prefix: it knows its pair.", model=str(source))
            return OwnAdapter(str(source), folder.load(source, device), languages, inline)
        if _is_path(source) and not Path(source).is_dir():
            raise InputError("There is no model folder {model}.", model=str(source))
        model = load_pretrained(str(source))
        model.network.to(device)
        adapter = load(model)
        # An unknown family may read its layers' weights itself.
        if not exact and device.type == "cpu" and decoder_class(model.network) is not AnyDecoder:
            require_packages("onnx", "onnxruntime")
            from yakugo_baselines.adapters.int8 import quantise

            join_projections(model.network)
            quantise(model.network)
            adapter.prunes = True
        return adapter

    members = [load(source) for source in sources]
    return members[0] if len(members) == 1 else Ensemble(members)


def _is_path(source: FilePath) -> bool:
    """Whether it can only be a path, so that a mistyped one is not sent to the hub."""
    parts = str(source).split("/")
    return not isinstance(source, str) or len(parts) > 2 or Path(parts[0]).exists()
