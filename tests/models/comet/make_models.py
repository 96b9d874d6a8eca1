"""Run in COMET's environment: makes tiny models, and saves what COMET itself scores with them."""

import json
import sys
from pathlib import Path

import pytorch_lightning
import torch
import yaml
from comet import load_from_checkpoint
from comet.models import ReferencelessRegression, RegressionMetric, UnifiedMetric
from tokenizers import Tokenizer, models, processors
from transformers import XLMRobertaConfig, XLMRobertaTokenizerFast

folder, samples = Path(sys.argv[1]), json.load(sys.stdin)
characters = sorted({character for sample in samples for character in "".join(sample.values())})
pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *characters]
tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
XLMRobertaTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder / "encoder")
XLMRobertaConfig(
    vocab_size=len(pieces),
    hidden_size=16,
    intermediate_size=16,
    num_hidden_layers=2,
    num_attention_heads=2,
    max_position_embeddings=514,
    initializer_range=0.5,
).save_pretrained(folder / "encoder")

torch.manual_seed(0)
shared = {"pretrained_model": str(folder / "encoder"), "load_pretrained_weights": False}
shared |= {"hidden_sizes": [8], "layer_transformation": "softmax"}
made = {
    "regression": RegressionMetric(**shared),
    "referenceless": ReferencelessRegression(**shared),
    "unified": UnifiedMetric(**shared, input_segments=["mt", "src", "ref"]),
}
scores = {}
for name, model in made.items():
    path = folder / name / "checkpoints/model.ckpt"
    path.parent.mkdir(parents=True)
    (folder / name / "hparams.yaml").write_text(yaml.safe_dump(dict(model.hparams)))
    checkpoint = {"state_dict": model.state_dict(), "hyper_parameters": dict(model.hparams)}
    torch.save(checkpoint | {"pytorch-lightning_version": pytorch_lightning.__version__}, path)
    scores[name] = load_from_checkpoint(path).predict(samples, gpus=0, progress_bar=False).scores
bare = [{"src": sample["src"], "mt": sample["mt"]} for sample in samples]
scores["unified alone"] = made["unified"].predict(bare, gpus=0, progress_bar=False).scores
(folder / "scores.json").write_text(json.dumps(scores))
