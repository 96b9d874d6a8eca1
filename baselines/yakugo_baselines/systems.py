"""The reference systems, and what each needs. This module imports without torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Literal

from yakugo.installing import install_command
from yakugo.messages import InputError, Message

DEFAULT_BEAM, LARGEST_BEAM = 5, 100
_TORCH = ("torch", "safetensors", "sentencepiece")


@dataclass(frozen=True)
class System:
    name: str
    summary: Message
    reads: Literal["source", "terms", "pairs", "prompt"] = "source"
    """The model's input: the source alone, LeCA's terms too, inline pairs, or a prompt."""
    search: Literal["plain", "dba", "grid"] = "plain"
    repair: Literal["append", "edit", "retry"] | None = None
    """What is done to an output that still misses a term."""

    @property
    def needs_terms(self) -> bool:
        return self.name not in _WITHOUT_TERMS

    @property
    def needs_pairs(self) -> bool:
        return self.reads == "pairs"

    @property
    def guarantees_terms(self) -> bool:
        return self.search != "plain" or self.repair in ("append", "edit")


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
        System("prompt", Message("A language model is asked to use the terms."), "prompt"),
        System("prompt+dba", Message("The same prompt, with DBA."), "prompt", "dba"),
        System(
            "prompt+retry",
            Message("The same prompt, and then up to twice more, naming the missing terms."),
            "prompt",
            repair="retry",
        ),
    )
}
SERVER_SYSTEMS = ("prompt", "prompt+retry")
_WITHOUT_TERMS = ("plain", "prompt")
_BEST_FIRST = ("leca+dba", "dba", "prompt+dba", "prompt+retry")


def systems_that_read(*inputs: str, has_editor: bool = False) -> tuple[str, ...]:
    return tuple(
        name
        for name, system in SYSTEMS.items()
        if system.reads in inputs and (has_editor or system.repair != "edit")
    )


def default_system(offered: Sequence[str], has_terms: bool = True) -> str:
    return next(name for name in (_BEST_FIRST if has_terms else _WITHOUT_TERMS) if name in offered)


def require_system(system: System, model: str, offered: Sequence[str]) -> None:
    if system.name in offered:
        return
    if "leca" in offered and system.needs_pairs:
        raise InputError(
            "{model} was not trained to read inline terms. Train one with a glossary.", model=model
        )
    if "leca" in offered and system.repair == "edit":
        raise InputError("{model} has no post-editor. Train one with `yakugo train`.", model=model)
    raise InputError(
        "{model} cannot run {system}. It can run {systems}.",
        model=model,
        system=system.name,
        systems=", ".join(offered),
    )


def find_system(name: str) -> System:
    try:
        return SYSTEMS["".join(name.lower().split())]
    except KeyError:
        raise InputError(
            "There is no system “{name}”. Choose from {names}.", name=name, names=", ".join(SYSTEMS)
        ) from None


def torch_installed() -> bool:
    return all(find_spec(package) for package in _TORCH)


def require_torch() -> None:
    require_packages(*_TORCH)


def require_packages(*packages: str) -> None:
    if not all(map(find_spec, packages)):
        raise InputError(
            "Baselines need PyTorch and a few other packages. Install them: {command}",
            command=install_command("baselines"),
        )
