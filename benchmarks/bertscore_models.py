"""Which model and layer make BERTScore agree best with people, on samples of rated sentences.

python -m benchmarks.bertscore_models [MODEL...]
"""

import sys
from random import Random

import numpy as np
import pandas as pd
import torch
from scipy.stats import kendalltau, pearsonr

from benchmarks.common import data_folder
from yakugo import read_ratings
from yakugo.ratings.ranking import standardise
from yakugo_learned.bertscore import encoded, f1, token_ids
from yakugo_learned.encoder_states import states_of
from yakugo_learned.encoders import load_encoder

MODELS = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/LaBSE",
    "google-bert/bert-base-multilingual-cased",
)


def wmt21() -> pd.DataFrame:
    folder = data_folder() / "wmt21" / "ja-en"
    ratings = read_ratings(folder / "ratings.csv")
    rows = pd.DataFrame(ratings).assign(human=standardise(ratings))[ratings.counted]
    rows = rows.groupby(["segment", "system"], as_index=False).human.mean().dropna()
    files = [folder / "reference.txt", *(folder / "systems").iterdir()]
    lines = {path.stem: path.read_text().split("\n") for path in files}
    places = list(zip(rows.system, rows.segment.astype(int) - 1, strict=True))
    return rows.assign(
        output=[lines[system][line] for system, line in places],
        reference=[lines["reference"][line] for _, line in places],
    )


def mqm() -> pd.DataFrame:
    rows = pd.DataFrame(read_ratings(data_folder() / "mqm" / "en-de" / "ratings.tsv"))
    rows = rows.groupby(["segment", "system"], as_index=False).agg(
        human=("score", "mean"), output=("text", "first")
    )
    references = rows[rows.system == "ref"].set_index("segment").output
    rows = rows.assign(human=-rows.human, reference=rows.segment.map(references))
    return rows[rows.system != "ref"]


def sampled(rows: pd.DataFrame, segments: int) -> pd.DataFrame:
    return rows[rows.segment.isin(Random(0).sample(sorted(set(rows.segment)), segments))]


@torch.inference_mode()
def scores_by_layer(name: str, rows: pd.DataFrame) -> np.ndarray:
    """[layer, row]. Layer 0 is the embeddings."""
    tokenizer, model = load_encoder(name, device="cpu")
    outputs, references = (token_ids(tokenizer, rows[side]) for side in ("output", "reference"))
    found, layers = {}, range(model.config.num_hidden_layers + 1)
    for (batch, ids), states in states_of(model, outputs + references, layers):
        found.update(zip(batch, encoded(tokenizer, ids, states), strict=True))
    pairs = zip(outputs, references, strict=True)
    return torch.stack([f1(found[a], found[b]) for a, b in pairs], 1).numpy()


def main(models: list[str]) -> None:
    samples = {"wmt21 ja-en": sampled(wmt21(), 90), "mqm en-de": sampled(mqm(), 140)}
    print(", ".join(f"{name}: {len(rows)} translations" for name, rows in samples.items()))
    for model in models:
        table = {}
        for name, rows in samples.items():
            layers = scores_by_layer(model, rows)
            for coefficient in (kendalltau, pearsonr):
                figures = [coefficient(scores, rows.human).statistic for scores in layers]
                table[name, coefficient.__name__] = figures
        print(f"\n{model}\n{pd.DataFrame(table).rename_axis('layer').round(3)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(MODELS))
