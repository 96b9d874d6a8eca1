"""A Hugging Face encoder with its tokeniser, by name or folder. A model's own code is never run."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
import transformers

from yakugo.messages import InputError, naming
from yakugo_learned.devices import choose_device
from yakugo_learned.encoder_states import speed_up


class Encoder(NamedTuple):
    tokenizer: Any
    network: Any


def load_encoder(
    name: str,
    layers: int | None = None,
    device: str | torch.device | None = None,
    revision: str | None = None,
) -> Encoder:
    """In single precision, ready to run. Only the first `layers` are read, if that is given."""
    chosen = choose_device(device)
    source = {"revision": revision, "trust_remote_code": False}
    with naming(name), _quietly():
        with _refusing():
            config = transformers.AutoConfig.from_pretrained(name, **source)
        if layers is not None:
            if not 0 <= layers <= config.num_hidden_layers:
                raise InputError(
                    "It has no layer {layer}: its last is {last}.",
                    layer=layers,
                    last=config.num_hidden_layers,
                )
            config.num_hidden_layers = layers
        with _refusing():
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, **source)
            network = transformers.AutoModel.from_pretrained(
                name, config=config, dtype=torch.float32, **source
            )
    speed_up(network.to(chosen).eval().requires_grad_(False))
    return Encoder(tokenizer, network)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The hub, the configuration and the weights raise their own.
        raise InputError(
            "This encoder cannot be loaded. Give a folder or a name on the Hugging Face hub, which "
            "must be reachable the first time. The cause: {cause}",
            cause=str(error).strip().partition("\n")[0],
        ) from error


@contextmanager
def _quietly() -> Iterator[None]:
    """transformers would list each weight that is left unread."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    try:
        yield
    finally:
        transformers.logging.set_verbosity(verbosity)
