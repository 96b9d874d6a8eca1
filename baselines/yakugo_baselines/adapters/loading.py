"""From the names that a user gives to one model that is ready to search."""

from collections.abc import Sequence
from pathlib import Path

import torch

from yakugo.formats.files import FilePath
from yakugo.messages import InputError
from yakugo_baselines.adapters.base import Adapter
from yakugo_baselines.adapters.ensemble import Ensemble
from yakugo_baselines.adapters.hub import HubAdapter
from yakugo_baselines.adapters.own import OwnAdapter
from yakugo_baselines.model import folder
from yakugo_baselines.model.inputs import Mode

ModelSource = FilePath | folder.Model
"""A folder, a name on the Hugging Face hub, or a model of ours that is already in memory."""


def choose_device(name: str | torch.device | None) -> torch.device:
    if name is None:
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(
            "There is no device “{name}” here. Use one such as cpu or cuda:0.", name=str(name)
        ) from error


def describe_device(device: torch.device) -> str:
    return torch.cuda.get_device_name(device) if device.type == "cuda" else device.type.upper()


def load_models(
    sources: Sequence[ModelSource],
    languages: tuple[str, str],
    prefix: str | None,
    inline: Mode,
    device: torch.device,
) -> Adapter:
    def load(source: ModelSource) -> Adapter:
        if isinstance(source, folder.Model):
            return OwnAdapter("The model", source, languages, inline)
        if folder.is_model_folder(source):
            if prefix:
                raise InputError("{model} takes no prefix: it knows its pair.", model=str(source))
            return OwnAdapter(str(source), folder.load(source, device), languages, inline)
        if _is_path(source) and not Path(source).is_dir():
            raise InputError("There is no model folder {model}.", model=str(source))
        return HubAdapter(str(source), languages, prefix, device)

    members = [load(source) for source in sources]
    return members[0] if len(members) == 1 else Ensemble(members)


def _is_path(source: FilePath) -> bool:
    """Whether it can only be a path, so that a mistyped one is not sent to the hub."""
    parts = str(source).split("/")
    return not isinstance(source, str) or len(parts) > 2 or Path(parts[0]).exists()
