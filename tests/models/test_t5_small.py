"""A real model, downloaded by name."""

import pytest
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from tests.conftest import require
from yakugo.messages import InputError
from yakugo.terms import TermRule
from yakugo_baselines import SYSTEMS, Translator
from yakugo_baselines.engine import Settings
from yakugo_baselines.sentences import Sentence

MODEL = "google-t5/t5-small"


@pytest.fixture(scope="module")
def translator():
    try:
        return Translator("en-de", [MODEL])
    except InputError as error:
        require(False, f"cannot download {MODEL}: {error}")


def test_plain_search_is_what_transformers_generates(translator):
    sources = ["The house is wonderful.", "We will talk about the prize tomorrow."]
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    texts = [f"translate English to German: {source}" for source in sources]
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    tokens = AutoModelForSeq2SeqLM.from_pretrained(MODEL).generate(**batch, num_beams=5)

    outputs = Translator("en-de", [MODEL], exact=True).translate(sources).outputs

    assert outputs == tokenizer.batch_decode(tokens, skip_special_tokens=True)


def test_terms_land_where_they_belong(translator):
    sources = ["The house is very old.", "The doctors are working today.", "I bought a car."]

    result = translator.translate(sources, [["Gebäude"], ["Ärzte"], ["Fahrzeug"]], "dba")

    assert result.outputs == [
        "Das Gebäude ist sehr alt.",
        "Die Ärzte arbeiten heute.",
        "Ich habe ein Fahrzeug gekauft.",
    ]


def test_in_int8_a_batch_equals_one_sentence_at_a_time_to_the_last_bit(translator):
    sources = [
        "Thank you.",
        "Prices rose again, although the bank had promised relief.",
        "Why not?",
        "The council, which met late on Tuesday after weeks of delay, agreed to sell the old "
        "harbour buildings to a group of investors whom nobody in the town had heard of.",
    ]
    sentences = [Sentence(source, ["Antwort"]) for source in sources]
    settings = Settings(SYSTEMS["dba"], 5, TermRule("de"))

    def means(sentences):
        return translator._engine.write(sentences, settings, lambda done, total: None).means

    assert sorted(means(sentences)) == sorted(means([one])[0] for one in sentences)


def test_a_term_takes_the_form_that_the_model_prefers(translator):
    sources, terms = ["The houses are old.", "The car is old."], [["Haus"], ["Kutsche ||| Auto"]]

    result = translator.translate(sources, terms, "dba", rule=TermRule("de", match="lemma"))

    assert (result.outputs, result.unmet) == (["Die Häuser sind alt.", "Das Auto ist alt."], {})


def test_a_pair_that_it_has_no_prefix_for(translator):
    with pytest.raises(InputError, match="en-de, en-fr, en-ro only"):
        Translator("ja-en", [MODEL])
