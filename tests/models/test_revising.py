"""A prefix, picks and bans on real models, downloaded by name."""

import re

import pytest

from yakugo_baselines import Constraints, Translator
from yakugo_baselines.revising import Draft
from yakugo_baselines.revising.reviser import Reviser


@pytest.fixture(scope="module")
def translator():
    return Translator("en-de", ["google-t5/t5-small"])


def test_a_prefix_picks_and_bans(translator):
    fixed = [
        Constraints(prefix="Das Gebä"),
        Constraints(banned=["haus"]),
        Constraints(prefix="Ärz", picks=["heute", "fleißig"]),
    ]
    sources = ["The house is very old.", "The house is very old.", "Doctors work hard today."]

    result = translator.translate(sources, constraints=fixed)

    assert result.outputs[0] == "Das Gebäude ist sehr alt."
    assert result.outputs[1].endswith("sehr alt.")
    assert "Haus" not in result.outputs[1].split()
    assert re.fullmatch(r"Ärzte .*heute .*fleißig.*", result.outputs[2])


def test_alternatives_and_the_source_of_a_correction(translator):
    reviser, source = Reviser(translator), "I bought a car."
    draft = Draft("de", "Ich habe ein Auto gekauft.")

    assert "Fahrzeug" in reviser.alternatives(source, draft, 13, 17)
    assert reviser.correction(source, draft, 13, 17, "Fahrzeug").source == "car"


def test_a_language_model_keeps_them_too():
    translator = Translator("en-fr", ["HuggingFaceTB/SmolLM2-135M-Instruct"])
    fixed = [Constraints("La mais"), Constraints("", ["toutou"], ["chien"])]

    result = translator.translate(
        ["The house is old.", "I like my dog."], constraints=fixed, beam=2
    )

    assert result.outputs[0].startswith("La maison ")
    assert "toutou" in result.outputs[1]
    assert not re.search(r"(?i)\bchien\b", result.outputs[1])
    assert result.warnings == []
