"""Tiny models with random weights: ours, and one of each Hugging Face family."""

import io
import json
import random
from functools import cache

import sentencepiece
import torch

from yakugo_baselines.model import folder
from yakugo_baselines.model.config import Config, Shape
from yakugo_baselines.model.vocabulary import END, Vocabulary

ENGLISH = ["the", "a", "temple", "shrine", "river", "was built", "near", "Kyoto", "Nara", "old"]
JAPANESE = ["寺", "神社", "川", "京都", "奈良", "は", "に", "の", "建てられた", "古い"]


def sentences(words, count, gap=" ", seed=0):
    chance = random.Random(seed)
    return [gap.join(chance.choices(words, k=chance.randint(1, 6))) for _ in range(count)]


@cache
def vocabulary(size=330):
    text = [f" {line}" for line in sentences(ENGLISH, 200)] + sentences(JAPANESE, 200, "")
    return Vocabulary.learn(text, ["ja", "en"], size)


def own_model(seed=0, device="cpu", size=330, inline=True):
    """It prefers whole pieces to raw bytes, and ends a sentence now and then."""
    torch.manual_seed(seed)
    config = Config(Shape(32, 2, 64, 1, 2), ("ja-en", "en-ja"), reads_inline_terms=inline)
    model = folder.build(config, vocabulary(size))
    network = model.network.eval().requires_grad_(False)
    first_real = model.vocabulary.piece_bytes.index(b"\xff") + 1
    network.decoder_norm.weight.normal_(std=4)
    network.decoder_norm.weight[0], network.decoder_norm.bias[0] = 0, 20
    network.pieces.weight[:, 0] = 0
    network.pieces.weight[:first_real, 0] = -1
    network.pieces.weight[END, 0] = 0.1
    network.gate.bias.fill_(4)
    network.to(device)
    return model


def save_hub_model(family, path):
    import transformers

    path.mkdir(exist_ok=True)
    tokenizer = _tokenizer(family, path)
    size = max(tokenizer.get_vocab().values()) + 101  # M2M100's languages lie beyond the rest.
    ids = {"pad_token_id": tokenizer.pad_token_id, "eos_token_id": tokenizer.eos_token_id}
    if family in ("t5", "mt5"):
        sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 2}
        ids["decoder_start_token_id"] = tokenizer.pad_token_id
    else:
        sizes = {"d_model": 16, "max_position_embeddings": 48, "init_std": 0.3}
        for side in ("encoder", "decoder"):
            sizes |= {f"{side}_layers": 2, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 32}
        sizes["scale_embedding"] = True
        ids["decoder_start_token_id"] = ids[
            "pad_token_id" if family == "marian" else "eos_token_id"
        ]
    kind = {"mbart50": "mbart", "nllb": "m2m_100"}.get(family, family)
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, vocab_size=size, **sizes, **ids)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config)
    if hasattr(model, "final_logits_bias"):
        model.final_logits_bias.normal_()
    model.save_pretrained(path)
    tokenizer.save_pretrained(path)
    return path


@cache
def _sentencepiece():
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences(ENGLISH, 200) + sentences(JAPANESE, 200, "")),
        model_writer=model,
        vocab_size=90,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    return model.getvalue()


def _tokenizer(family, path):
    import transformers
    from tokenizers.pre_tokenizers import ByteLevel

    trained = sentencepiece.SentencePieceProcessor(model_proto=_sentencepiece())
    pieces = [(trained.id_to_piece(i), trained.get_score(i)) for i in range(3, len(trained))]
    special = [(name, 0.0) for name in ("<s>", "<pad>", "</s>", "<unk>")]
    numbers = {name: number for number, (name, _) in enumerate(special + pieces)}
    spm, vocab = path / "pieces.spm", path / "numbers.json"
    spm.write_bytes(_sentencepiece())
    vocab.write_text(json.dumps(numbers))
    match family:
        case "marian":
            return transformers.MarianTokenizer(str(spm), str(spm), str(vocab))
        case "m2m_100":
            return transformers.M2M100Tokenizer(str(vocab), str(spm))
        case "nllb":
            return transformers.NllbTokenizer(vocab=numbers, merges=[])
        case "mbart":
            return transformers.MBartTokenizer(vocab=special + pieces)
        case "mbart50":
            return transformers.MBart50Tokenizer(vocab=special + pieces)
        case "t5" | "mt5":
            return transformers.T5Tokenizer(vocab=special[1:] + pieces, extra_ids=0)
    names = [*dict(special), *sorted(ByteLevel.alphabet()), "Ġa", "<mask>"]
    numbers = {name: number for number, name in enumerate(names)}
    return transformers.BartTokenizer(vocab=numbers, merges=[("Ġ", "a")])


def save_language_model(family, path):
    import transformers

    tokenizer = _tokenizer("bytes", path)
    tokenizer.chat_template = (
        "{% for turn in messages %}{{ turn.role }}: {{ turn.content }}\n{% endfor %}assistant: "
    )
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    if family != "gpt2":
        sizes |= {"intermediate_size": 32, "num_key_value_heads": 1, "head_dim": 8}
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(tokenizer) + 10,
        max_position_embeddings=1024,
        initializer_range=0.3,
        **{f"{name}_token_id": tokenizer.eos_token_id for name in ("bos", "eos", "pad")},
        **sizes,
    )
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(path)
    tokenizer.save_pretrained(path)
    return path
