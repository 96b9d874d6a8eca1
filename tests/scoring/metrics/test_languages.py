"""The sentences are model-written: a short one, and a word alone."""

import pytest
from sacrebleu.metrics import BLEU

import yakugo

LINES = {
    "en": ["The temple is old.", "Yes"],
    "de": ["Der Tempel ist alt.", "Ja"],
    "vi": ["Ngôi chùa rất cổ.", "Vâng"],
    "ru": ["Этот храм старый.", "Да"],
    "uk": ["Цей храм старий.", "Так"],
    "el": ["Ο ναός είναι παλιός.", "Ναι"],
    "ar": ["هذا المعبد قديم جدا.", "نعم"],
    "he": ["המקדש הזה עתיק.", "כן"],
    "hi": ["यह मंदिर पुराना है।", "हाँ"],
    "bn": ["এই মন্দিরটি খুব পুরনো।", "হ্যাঁ"],
    "ta": ["இந்த கோவில் பழமையானது.", "ஆம்"],
    "am": ["ይህ ቤተ መቅደስ ጥንታዊ ነው።", "አዎ"],
    "ja": ["この寺は古い。", "はい"],
    "ko": ["절은 오래되었다.", "네"],
    "zh": ["寺庙很古老。", "是"],
    "zh-TW": ["寺廟很古老。", "是"],
    "yue_Hant": ["間廟好舊。", "係"],
    "th": ["วัดนี้เก่า", "ใช่"],
    "lo": ["ວັດນີ້ເກົ່າ", "ແມ່ນ"],
    "km": ["វត្តនេះចាស់", "បាទ"],
    "my": ["ဘုရားကျောင်းဟောင်း", "ဟုတ်"],
    "bo": ["དགོན་པ་རྙིང་པ།", "རེད"],
}


@pytest.mark.parametrize("language", LINES)
def test_a_perfect_output_scores_100(language):
    lines = LINES[language]
    terms = [[lines[0][:2]], [lines[1]]]
    report = yakugo.score({"a": lines}, [lines], terms, language, metrics=["ter", "ribes"])
    perfect = dict.fromkeys(report.metrics, 100) | {"brevity_penalty": 1, "ter": 0}
    assert report.systems[0].scores == pytest.approx(perfect)


@pytest.mark.parametrize("language", ["ja", "ko", "zh", "en", "ru", "hi", "ar"])
def test_bleu_equals_sacrebleus_default(language):
    reference, lines = (
        [" ".join(LINES[language] * 2)],
        ["".join(LINES[language]) + LINES[language][0][:-1]],
    )
    expected = BLEU(trg_lang=language).corpus_score(lines, [reference]).score
    scorer = yakugo.Scorer([reference], None, language)
    assert 0 < scorer.statistics(lines).score("bleu") == pytest.approx(expected)
