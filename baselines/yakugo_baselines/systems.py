"""The reference systems, and what each needs. This module imports without torch."""

from dataclasses import dataclass
from importlib.util import find_spec
from typing import Literal

from yakugo.messages import InputError, Message

DEFAULT_BEAM, LARGEST_BEAM = 5, 100


@dataclass(frozen=True)
class System:
    name: str
    summary: Message
    reads: Literal["source", "terms", "pairs"] = "source"
    """What the model's input holds: the source alone, LeCA's terms too, or inline term pairs."""
    search: Literal["plain", "dba", "grid"] = "plain"
    repair: Literal["append", "edit"] | None = None
    """What is done to an output that still misses a term."""

    @property
    def needs_terms(self) -> bool:
        return self.reads != "source" or self.guarantees_terms

    @property
    def needs_pairs(self) -> bool:
        return self.reads == "pairs"

    @property
    def needs_own_model(self) -> bool:
        """Whether it takes a model from `yakugo train`, and not any encoder-decoder."""
        return self.reads != "source"

    @property
    def guarantees_terms(self) -> bool:
        return self.search != "plain" or self.repair is not None


SYSTEMS = {
    system.name: system
    for system in (
        System("plain", Message("Beam search that ignores the terms.")),
        System(
            "append",
            Message("Plain search, with the missing terms pasted at the end: a control."),
            repair="append",
        ),
        System("leca", Message("The terms are part of the input, with no guarantee."), "terms"),
        System("dba", Message("One beam, shared out so that every term is met."), search="dba"),
        System("gbs", Message("Grid beam search: meets every term, slowly."), search="grid"),
        System("leca+dba", Message("LeCA with DBA: the method that won in 2021."), "terms", "dba"),
        System(
            "leca+edit",
            Message("LeCA with a post-editor: the method that won in 2022."),
            "terms",
            repair="edit",
        ),
        System("inline", Message("Each target term stands by its source term."), "pairs"),
        System("inline+dba", Message("Inline terms with DBA."), "pairs", "dba"),
    )
}


def find_system(name: str) -> System:
    try:
        return SYSTEMS["".join(name.lower().split())]
    except KeyError:
        raise InputError(
            "There is no system “{name}”. Choose from {names}.", name=name, names=", ".join(SYSTEMS)
        ) from None


def torch_installed() -> bool:
    return all(find_spec(package) for package in ("torch", "safetensors", "sentencepiece"))


def require_torch() -> None:
    if not torch_installed():
        raise InputError("Baselines need PyTorch. Install it: pip install 'yakugo[baselines]'.")
