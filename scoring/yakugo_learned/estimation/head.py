"""An estimator's own weights, and the folder that holds them. It needs no PyTorch."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from yakugo.formats.files import FilePath, read_bytes
from yakugo.messages import InputError, naming
from yakugo_learned.estimation.ridge import Linear
from yakugo_learned.requirements import require_packages
from yakugo_learned.writing import replacing

FORMAT = 1
"""It also stands for how features are computed, since weights mean nothing under other ones."""
CONFIG, WEIGHTS = "estimator.json", "estimator.safetensors"
SHIPPED = Path(__file__).parent / "shipped"


class Use(NamedTuple):
    """An encoder, and which of its layers are read."""

    name: str
    revision: str | None
    layers: tuple[int, ...]
    megabytes: int = 0


@dataclass(frozen=True, eq=False)
class Head:
    reader: Use
    """It reads a source and its output together."""
    aligner: Use
    """It reads each alone, and so tells how near they are in meaning."""
    sentences: Linear
    words: Linear
    threshold: float
    """A word of a higher risk is BAD."""
    trained_on: tuple[str, ...] = ()
    seen: frozenset[int] = frozenset()
    """A checksum of each source that it was trained on. Those cannot test it."""

    @property
    def encoders(self) -> list[str]:
        return [self.reader.name, self.aligner.name]

    @property
    def megabytes(self) -> int:
        """What its encoders take to download."""
        return self.reader.megabytes + self.aligner.megabytes

    @cached_property
    def signature(self) -> str:
        """It changes with the weights and with the encoders."""
        return signature_of(self.files())

    def files(self) -> dict[str, bytes]:
        """The configuration comes last: it marks a whole folder."""
        from safetensors.numpy import save

        arrays: dict[str, np.ndarray] = {
            f"{half}.{name}": np.asarray(array, np.float32)
            for half in ("sentences", "words")
            for name, array in getattr(self, half)._asdict().items()
        }
        arrays["seen"] = np.array(sorted(self.seen), np.uint32)
        config = {
            "format": FORMAT,
            "reader": self.reader._asdict(),
            "aligner": self.aligner._asdict(),
            "threshold": self.threshold,
            "trained_on": self.trained_on,
        }
        return {WEIGHTS: save(arrays), CONFIG: f"{json.dumps(config, indent=2)}\n".encode()}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> Self:
        from safetensors import SafetensorError
        from safetensors.numpy import load

        try:
            config = json.loads(files[CONFIG])
            if config["format"] != FORMAT:
                raise InputError(
                    "This model has format {found}, but this version of Yakugo reads format "
                    "{known}.",
                    found=str(config["format"]),
                    known=FORMAT,
                )
            arrays = load(files[WEIGHTS])
            if not all(np.isfinite(array).all() for array in arrays.values()):
                raise ValueError("a weight is not a number")
            reader, aligner = (_use(**config[role]) for role in ("reader", "aligner"))
            sentences, words = (
                Linear(*(arrays[f"{half}.{name}"] for name in Linear._fields))
                for half in ("sentences", "words")
            )
            past = tuple(config["trained_on"]), frozenset(arrays["seen"].tolist())
            return cls(reader, aligner, sentences, words, float(config["threshold"]), *past)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, SafetensorError) as error:
            raise damaged(str(error)) from error

    @classmethod
    def load(cls, folder: FilePath | None = None) -> Self:
        """Without a folder, the head that comes with Yakugo."""
        require_packages()
        with naming(folder):
            return cls.from_files(read_files(folder))

    def save(self, folder: FilePath) -> None:
        for name, content in self.files().items():
            with replacing(Path(folder) / name) as file:
                file.write(content)


def read_files(folder: FilePath | None) -> dict[str, bytes]:
    folder = SHIPPED if folder is None else Path(folder)
    with naming(folder):
        if not (folder / CONFIG).is_file():
            raise InputError("This is not a model folder: it has no {name}.", name=CONFIG)
        return {name: read_bytes(folder / name) for name in (WEIGHTS, CONFIG)}


def signature_of(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(files[WEIGHTS] + files[CONFIG]).hexdigest()[:12]


def check_writable(folder: Path) -> None:
    """Before the hours that training may take."""
    with replacing(probe := folder / f"{CONFIG}.probe"):
        pass
    probe.unlink()


def damaged(cause: str) -> InputError:
    return InputError(
        "This model folder is damaged. Copy or train it again. The cause: {cause}",
        cause=cause.partition("\n")[0],
    )


def _use(name: str, revision: str | None, layers: list[int], megabytes: int) -> Use:
    if not layers:
        raise ValueError("an encoder has no layers")
    return Use(str(name), revision, tuple(map(int, layers)), int(megabytes))
