"""A made-up corpus and tiny models over its vocabulary."""

from functools import cache
from random import Random

import torch

from yakugo_baselines.model import folder
from yakugo_baselines.model.config import Config, Shape
from yakugo_baselines.model.vocabulary import Vocabulary, spaced

LANGUAGES = ("ja", "en")
PEOPLE = {"僧": "monk", "将軍": "shogun", "学者": "scholar", "商人": "merchant"}
DEEDS = {"建てた": "built", "見た": "saw", "描いた": "painted"}
PLACES = {"寺": "temple", "城": "castle", "庭園": "stone garden", "橋": "bridge"}


def sentence_pairs(count, seed=0):
    random = Random(seed)
    for _ in range(count):
        who, did, what = (random.choice(list(words)) for words in (PEOPLE, DEEDS, PLACES))
        yield f"{who}は{what}を{did}。", f"The {PEOPLE[who]} {DEEDS[did]} a {PLACES[what]}."


def write_tsv(path, pairs):
    path.write_text("".join(f"{ja}\t{en}\n" for ja, en in pairs), encoding="utf-8")
    return path


@cache
def vocabulary():
    sentences = [text for pair in sentence_pairs(200) for text in map(spaced, pair, LANGUAGES)]
    return Vocabulary.learn(sentences, LANGUAGES, 400)


def untrained(kind="translator", seed=0):
    torch.manual_seed(seed)
    config = Config(Shape(32, 2, 64, 1, 2), ("ja-en", "en-ja"), True, kind)
    model = folder.build(config, vocabulary())
    model.network.eval()
    return model
