"""A model folder: its configuration, weights and vocabulary."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import safetensors.torch
import torch

from yakugo.formats.files import FilePath, read_bytes
from yakugo.messages import InputError, naming
from yakugo_baselines.model.config import Config, Shape
from yakugo_baselines.model.editor import Editor
from yakugo_baselines.model.transformer import Transformer
from yakugo_baselines.model.vocabulary import Vocabulary
from yakugo_learned.writing import replacing

FORMAT = 1
CONFIG, WEIGHTS, VOCABULARY = "yakugo.json", "weights.safetensors", "vocabulary.model"
EDITOR = "editor"
"""A model's post-editor is a model folder of this name inside it."""


@dataclass
class Model:
    config: Config
    vocabulary: Vocabulary
    network: Transformer


def is_model_folder(folder: FilePath) -> bool:
    return (Path(folder) / CONFIG).is_file()


def build(config: Config, vocabulary: Vocabulary) -> Model:
    """An untrained model."""
    network = {"translator": Transformer, "editor": Editor}[config.kind]
    return Model(config, vocabulary, network(config.shape, len(vocabulary)))


def load(folder: FilePath, device: torch.device | str = "cpu") -> Model:
    folder = Path(folder)
    with naming(folder):
        if not is_model_folder(folder):
            raise InputError("This is not a model folder: it has no {name}.", name=CONFIG)
        stored = {name: read_bytes(folder / name) for name in (CONFIG, VOCABULARY, WEIGHTS)}
        try:
            model = build(_parse_config(stored[CONFIG]), Vocabulary(stored[VOCABULARY]))
            model.network.load_state_dict(safetensors.torch.load(stored[WEIGHTS]))
        except InputError:
            raise
        except Exception as error:  # Three libraries read these files, each with its own errors.
            raise InputError(
                "This model folder is damaged. Copy or train it again. The cause: {cause}",
                cause=str(error).partition("\n")[0],
            ) from error
    model.network.to(device).eval()
    return model


def save(model: Model, folder: Path) -> None:
    """Weights are kept in half precision. The configuration comes last: it marks a whole model."""
    weights = {name: tensor.half().cpu() for name, tensor in model.network.state_dict().items()}
    config = json.dumps({"format": FORMAT, **asdict(model.config)}, indent=2) + "\n"
    contents = {
        VOCABULARY: model.vocabulary.serialised,
        WEIGHTS: safetensors.torch.save(weights),
        CONFIG: config.encode(),
    }
    for name, content in contents.items():
        with replacing(folder / name) as file:
            file.write(content)


def _parse_config(content: bytes) -> Config:
    fields = json.loads(content)
    if (found := fields.pop("format")) != FORMAT:
        raise InputError(
            "This model has format {found}, but this version of Yakugo reads format {known}.",
            found=str(found),
            known=FORMAT,
        )
    return Config(**fields | {"shape": Shape(**fields["shape"]), "pairs": tuple(fields["pairs"])})
