"""The model card: what a model is, what it learned from, and how well it does."""

from collections.abc import Sequence
from pathlib import Path

from yakugo_baselines.model.folder import Model
from yakugo_baselines.model.pretrained import Pretrained
from yakugo_baselines.training.trainer import Tally

NAME = "README.md"
_USE = "Give this folder to `yakugo translate --model`."
_About = tuple[str, str, str, dict[str, str]]
"""A title, the system that was validated, a purpose, and facts."""


def model_card(
    model: Model | Pretrained,
    progress: Tally,
    corpus: Sequence[str],
    size: int,
    device: str,
    credit: str,
) -> str:
    title, system, purpose, facts = _tuned(model) if isinstance(model, Pretrained) else _own(model)
    facts |= {
        "Corpus": f"{size:,} sentence pairs: {', '.join(f'`{name}`' for name in corpus)}",
        "Training": f"{progress.seconds / 60:.0f} minutes on {device}, "
        f"{progress.steps:,} steps, {progress.examples:,} examples",
        "Validation": f"Exact+BLEU {progress.scores[-1]:.1f} for {system} with beam 1",
    }
    lines = [f"# {title}", "", purpose, ""]
    lines += [f"- **{name}:** {fact}" for name, fact in facts.items()]
    lines += ["", "## Credit", "", credit or "No credit was given for the corpus.", ""]
    return "\n".join(lines)


def _tuned(model: Pretrained) -> _About:
    purpose = f"It translates with no terms, or with terms after the source. {_USE}"
    facts = {"Tuned from": f"`{Path(model.name).name}`, whose licence still applies"}
    return f"LeCA for {model.tuning['pair']}", "`leca`", purpose, facts


def _own(model: Model) -> _About:
    config, shape = model.config, model.config.shape
    if config.kind == "editor":
        title, system = "Post-editor", "`leca+edit`"
        purpose = "It repairs those drafts of the model in the folder above that miss a term."
    else:
        title, system = "LeCA", "`leca`"
        inline = " or inline" if config.reads_inline_terms else ""
        purpose = f"It translates with no terms, or with terms after the source{inline}. {_USE}"
    parameters = sum(parameter.numel() for parameter in model.network.parameters())
    facts = {
        "Parameters": f"{parameters / 1e6:.1f} million, stored in half precision",
        "Layers": f"{shape.encoder_layers} + {shape.decoder_layers}, of width {shape.width}",
        "Vocabulary": f"{len(model.vocabulary):,} pieces, for both languages",
    }
    return f"{title} for {' and '.join(config.pairs)}", system, purpose, facts
