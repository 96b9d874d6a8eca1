import pytest

from yakugo.termlists.candidates import analyse
from yakugo.termlists.tagging import split_words, tag

SENTENCES = {
    "ja": "ＣＯ２の　排出量を高温超伝導体で測定した。",
    "en": "Kondo's X-ray study of Mt. Hiei was done at the Koho-an Temple.",
    "zh": "我们对高温超导体进行了 X射线衍射。",
    "de": "Die Brennstoffzelle ist neu.",
}


@pytest.mark.parametrize(
    ("language", "wanted", "unwanted"),
    [
        ("ja", {"ＣＯ２", "排出量", "高温超伝導体"}, {"ＣＯ", "排出量を", "測定し"}),
        ("en", {"Kondo", "X-ray study", "Mt. Hiei", "Koho-an Temple"}, {"ray", "study of", "was"}),
        ("zh", {"高温超导体", "X射线衍射"}, {"我们", "对高温"}),
        ("de", {"Brennstoffzelle"}, {"Die", "ist"}),
    ],
)
def test_candidates_are_runs_of_whole_content_words(language, wanted, unwanted):
    phrases = set(analyse(SENTENCES[language], language).phrases())
    assert wanted <= phrases
    assert not unwanted & phrases


@pytest.mark.parametrize("language", SENTENCES)
def test_training_text_is_split_as_the_test_set_is(language):
    sentence = SENTENCES[language]
    assert split_words(sentence, language) == [token.text for token in tag(sentence, language)]
