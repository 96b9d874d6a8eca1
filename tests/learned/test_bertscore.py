"""With a tiny random model. tests/models holds BERTScore equal to the `bert-score` package."""

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

import yakugo
from yakugo.messages import InputError
from yakugo.metrics.definitions.bertscore import BertScore
from yakugo.terms import TermRule
from yakugo_learned import bertscore, encoder_states
from yakugo_learned.encoders import load_encoder

LETTERS = "abcdefghij"
REFERENCES = [" ".join(LETTERS[n % 7 :] + LETTERS[n // 7]) for n in range(40)]
OUTPUTS = [line[2:] for line in REFERENCES]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LETTERS]
    BertTokenizer({token: n for n, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(vocab_size=15, hidden_size=12, num_hidden_layers=2, intermediate_size=8)
    BertModel(config).save_pretrained(folder)
    return str(folder)


def watched(model):
    scorer, batches = bertscore.BertScorer(model, 1), []
    embeddings = scorer._network.embeddings
    embeddings.register_forward_pre_hook(lambda _, given: batches.extend(given[0].tolist()))
    return scorer, batches


def test_no_sentence_is_padded_or_encoded_twice(model):
    scorer, encoded = watched(model)
    each = [[line] for line in REFERENCES]
    scorer.scores(OUTPUTS * 2, each * 2)
    assert len(encoded) == len({*OUTPUTS, *REFERENCES})
    assert all(0 not in ids for ids in encoded)
    encoded.clear()
    assert scorer.scores(["", *REFERENCES[1:]], each) == pytest.approx([0] + [1] * 39)
    assert encoded == []


def test_packed_states_are_the_networks_own_at_every_layer(model, monkeypatch):
    monkeypatch.setattr(encoder_states, "CPU_TOKENS", 40)
    (tokenizer, network), plain = load_encoder(model), BertModel.from_pretrained(model)
    sentences = bertscore.token_ids(tokenizer, REFERENCES)
    found = list(encoder_states.states_of(network, sentences, [0, 1, -1]))
    assert sorted(ids for batch, _ in found for ids in batch.sentences) == sorted(set(sentences))
    for batch, states in found:
        expected = plain(batch.ids, output_hidden_states=True).hidden_states
        torch.testing.assert_close(states, torch.stack(expected, 1))


def test_little_memory_changes_no_score(model, monkeypatch):
    each = [[line, "a b"] for line in REFERENCES]
    expected = bertscore.BertScorer(model, 1).scores(OUTPUTS, each)
    monkeypatch.setattr(bertscore, "WINDOW_BYTES", 1)
    monkeypatch.setattr(bertscore, "KEPT_BYTES", 2000)
    scorer = bertscore.BertScorer(model, 1)
    assert scorer.scores(OUTPUTS, each) == pytest.approx(expected, abs=1e-6)
    assert (
        0 < sum(kept.vectors.untyped_storage().nbytes() for kept in scorer._kept.values()) <= 2000
    )


def test_a_line_beyond_the_models_positions_is_cut(model):
    options = {"bertscore": {"model": model, "layer": 2}}
    report = yakugo.score(
        {"long": ["a " * 600 + "b"]},
        [["a " * 700]],
        None,
        "en",
        metrics="bertscore",
        metric_options=options,
    )
    assert report.systems[0].scores["bertscore"] == pytest.approx(1)
    assert model not in report.signature


def test_a_layer_is_known_or_must_be_chosen(model):
    known = BertScore().configured({"model": "FacebookAI/roberta-large"})
    assert known.signature_under(TermRule("en")) == "bertscore:FacebookAI/roberta-large-L17"
    with pytest.raises(InputError, match="Set the option “layer”"):
        BertScore().configured({"model": model})
    with pytest.raises(InputError, match="its last is 2"):
        bertscore.BertScorer(model, 3)
