import pytest

from yakugo.messages import InputError
from yakugo_baselines.prompts import DEFAULT_PROMPT, ask, check_prompt, translation_in
from yakugo_baselines.sentences import collect_sentences

LANGUAGES = ("en", "de")


def prompts(sources, terms=None, pairs=None, documents=None, template=DEFAULT_PROMPT):
    sentences = collect_sentences(sources, terms, pairs, documents, LANGUAGES)
    return [ask(one, template, LANGUAGES).chat[0]["content"] for one in sentences]


def test_a_prompt_has_terms_and_context_only_where_there_are_any():
    pairs = [[], [{"en": "car", "de": "Wagen"}], []]

    first, second, third = prompts(["Hi.", "A car.", "Bye."], None, pairs, ["a", "a", "b"])

    assert first == (
        "Translate from English into German. Answer with the translation alone.\n\nEnglish: Hi."
    )
    assert 'translated: Hi.\nUse each of these terms exactly as written: "car" → "Wagen"' in second
    assert third == first.replace("Hi.", "Bye.")


def test_a_prompt_offers_every_alternative():
    assert prompts(["A car."], [["Wagen ||| Auto"]])[0].count('written: "Wagen" or "Auto"') == 1


def test_users_text_stays_text():
    template = check_prompt('{"text": "{source}"} {terms} {0.__class__}\r\n')

    assert prompts([r"{terms} \1"], [["{source}"]], template=template) == [
        r'{"text": "{terms} \1"} "{source}" {0.__class__}'
    ]


@pytest.mark.parametrize(
    ("template", "cause"), [("Translate.", "needs {source}"), ("{source} {term}", "{term}")]
)
def test_a_faulty_prompt_is_refused(template, cause):
    with pytest.raises(InputError, match=cause):
        check_prompt(template)


@pytest.mark.parametrize(
    "answer",
    [
        " Der Wagen ist alt.\n",
        "<think>Wagen?\n\nYes: that.</think>\n\nDer Wagen ist alt.",
        "It wants German.</think>Der Wagen ist alt.",
        "Sure! Here is the translation:\n\nDer Wagen ist alt.\n\nNote: I used “Wagen”.",
        "Sure! Here is the translation: Der Wagen ist alt.",
        "Sure!\n\n**Hier ist die Übersetzung:**\r\nDer Wagen ist alt.",
        "Here you go.\n```text\nDer Wagen ist alt.\n```\nAnything else?",
        "**German:** „Der Wagen ist alt.“",
        '"Der Wagen ist alt."',
        "Der Wagen\nist alt.",
        "Der Wagen ist alt.\nNote: I used “Wagen”.",
    ],
)
def test_the_translation_is_taken_from_the_chatter(answer):
    assert translation_in(answer, "The car is old.", "de") == "Der Wagen ist alt."


def test_chatter_goes_also_where_the_source_has_a_colon():
    answer = "Here is the translation:\n\nGerman: Er sagte: nein."

    assert translation_in(answer, "He said: no.", "de") == "Er sagte: nein."


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("“Go.”", "„Geh.“"),
        ("Yes and no", '"Ja" und "nein"'),
        ("He said: no.", "Er sagte: nein."),
        ("Übersetzung: gut", "Translation: good"),
        ("Ingredients", "Zutaten:"),
        ('He said "no".', "Er sagte: „Nein“."),
    ],
)
def test_what_belongs_to_the_translation_stays(source, answer):
    assert translation_in(answer, source, "de") == answer


def test_reasoning_that_was_cut_short_is_no_translation():
    assert translation_in("<think>Let me see", "The car.", "de") == ""
