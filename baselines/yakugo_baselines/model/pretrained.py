"""A Hugging Face model with its tokeniser, by name or folder. A model's own code is never run."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch

from yakugo.messages import InputError, naming
from yakugo_baselines.systems import require_packages
from yakugo_learned.writing import replacing


@dataclass
class Pretrained:
    name: str
    tokenizer: Any
    network: Any

    @property
    def tuning(self) -> dict[str, str]:
        """The `pair` and `prefix` with which `yakugo train` taught it to read terms, if it did."""
        return getattr(self.network.config, "yakugo", {})

    @property
    def cache_bytes(self) -> int:
        config = self.network.config.get_text_config(decoder=True)
        layers = getattr(config, "num_decoder_layers", None) or config.num_hidden_layers
        heads = getattr(config, "num_key_value_heads", None) or config.num_attention_heads
        size = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
        return 2 * 4 * layers * heads * size

    def save(self, folder: Path) -> None:
        """As any Hugging Face folder. The configuration comes last: it marks a whole model."""
        with TemporaryDirectory() as scratch:
            self.network.save_pretrained(scratch)
            self.tokenizer.save_pretrained(scratch)
            for path in sorted(Path(scratch).iterdir(), key=lambda one: one.name == "config.json"):
                with replacing(folder / path.name) as file:
                    file.write(path.read_bytes())


def load_pretrained(name: str) -> Pretrained:
    require_packages("transformers")
    import transformers

    transformers.logging.disable_progress_bar()
    safely = {"trust_remote_code": False}
    with naming(name):
        try:
            config = transformers.AutoConfig.from_pretrained(name, **safely)
            kind = (
                transformers.AutoModelForSeq2SeqLM
                if config.is_encoder_decoder
                else transformers.AutoModelForCausalLM
            )
            network = kind.from_pretrained(name, dtype=torch.float32, **safely)
            with warnings.catch_warnings(action="ignore"):  # Marian asks for an unused package.
                tokenizer = transformers.AutoTokenizer.from_pretrained(name, **safely)
        except Exception as error:  # The hub, the configuration and the weights raise their own.
            raise InputError(
                "This is neither a folder from `yakugo train` nor a Hugging Face model "
                "that loads without its own code. The cause: {cause}",
                cause=str(error).strip().partition("\n")[0],
            ) from error
    return Pretrained(name, tokenizer, network)
