"""The model card: what a model is, what it learned from, and how well it does."""

from collections.abc import Sequence

from yakugo_baselines.model.folder import Model
from yakugo_baselines.training.trainer import Tally

NAME = "README.md"


def model_card(
    model: Model, progress: Tally, corpus: Sequence[str], size: int, device: str, credit: str
) -> str:
    config, shape = model.config, model.config.shape
    if config.kind == "editor":
        title, system = "Post-editor", "`leca+edit`"
        purpose = "It repairs those drafts of the model in the folder above that miss a term."
    else:
        title, system = "LeCA", "`leca`"
        inline = " or inline" if config.reads_inline_terms else ""
        purpose = (
            f"It translates with no terms, or with terms after the source{inline}. "
            "Give this folder to `yakugo translate --model`."
        )
    parameters = sum(parameter.numel() for parameter in model.network.parameters())
    facts = {
        "Parameters": f"{parameters / 1e6:.1f} million, stored in half precision",
        "Layers": f"{shape.encoder_layers} + {shape.decoder_layers}, of width {shape.width}",
        "Vocabulary": f"{len(model.vocabulary):,} pieces, for both languages",
        "Corpus": f"{size:,} sentence pairs: {', '.join(f'`{name}`' for name in corpus)}",
        "Training": f"{progress.seconds / 60:.0f} minutes on {device}, "
        f"{progress.steps:,} steps, {progress.examples:,} examples",
        "Validation": f"Exact+BLEU {progress.scores[-1]:.1f} for {system} with beam 1",
    }
    lines = [f"# {title} for {' and '.join(config.pairs)}", "", purpose, ""]
    lines += [f"- **{name}:** {fact}" for name, fact in facts.items()]
    lines += ["", "## Credit", "", credit or "No credit was given for the corpus.", ""]
    return "\n".join(lines)
