"""A head with random weights, on a random encoder that is small enough for any test."""

import string
from pathlib import Path

import numpy as np
import torch
from tokenizers import Regex, Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from yakugo_learned.estimation.estimator import segment_of
from yakugo_learned.estimation.features import Extractor
from yakugo_learned.estimation.head import Head, Use
from yakugo_learned.estimation.ridge import Linear

CHARACTERS = string.printable + "äöüß、。" + "".join(map(chr, range(0x3041, 0x3100)))


def tiny_head(folder):
    """Writes both into the folder, and returns it. A piece of the encoder's is a character."""
    folder = Path(folder)
    use = Use(_tiny_encoder(folder / "encoder"), None, (1,))
    [(_, features)] = Extractor(use, use, torch.device("cpu"))([segment_of("a", "b", "en")])
    random = np.random.default_rng(0)

    def linear(size, bias):
        return Linear(random.normal(0, 0.05, size), np.array(bias), np.full(size, 0.3))

    sentences, words = linear(len(features.sentence), 0), linear(features.words.shape[1], 0.3)
    Head(use, use, sentences, words, threshold=0.4).save(folder)
    return folder


def _tiny_encoder(folder):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *CHARACTERS]
    tokenizer = Tokenizer(models.WordLevel({p: n for n, p in enumerate(pieces)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Split(Regex("."), "isolated")]
    )
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    marks = {"pad_token": "[PAD]", "unk_token": "[UNK]", "cls_token": "[CLS]", "sep_token": "[SEP]"}
    wrapped = PreTrainedTokenizerFast(tokenizer_object=tokenizer, model_max_length=512, **marks)
    wrapped.save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    with torch.random.fork_rng():
        torch.manual_seed(0)
        network = BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes))
    network.save_pretrained(folder)
    return str(folder.resolve())
