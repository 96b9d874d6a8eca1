import pytest

from yakugo.diagnosis.scripts import is_other_language

TEXTS = {
    "en": "The old bridge at Tōfuku-ji (東福寺) was closed for repairs.",
    "ru": "Старый мост закрыт, сообщает Google Maps.",
    "el": "Η παλιά γέφυρα έκλεισε για επισκευές.",
    "ar": "أُغلق الجسر القديم للإصلاح.",
    "he": "הגשר הישן נסגר לתיקונים.",
    "hi": "पुराना पुल मरम्मत के लिए बंद है।",
    "ta": "பழைய பாலம் மூடப்பட்டது.",
    "th": "สะพานเก่าปิดซ่อมแซมตาม Google Maps",
    "km": "ស្ពានចាស់ត្រូវបានបិទ។",
    "my": "တံတားဟောင်းကို ပိတ်ထားသည်။",
    "ko": "오래된 다리는 수리 때문에 닫혔다.",
    "ja": "古い橋は修理のため閉鎖された。",
    "zh": "这座老桥因维修而关闭。",
}


@pytest.mark.parametrize("language", TEXTS)
def test_each_script_is_told_from_every_other(language):
    taken = [code for code, text in TEXTS.items() if not is_other_language([text] * 9, language)]
    assert taken == [language]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sr", "Stari most je zatvoren zbog popravke."),
        ("sr", "Стари мост је затворен због поправке."),
        ("uz", "Эски кўприк таъмирлаш учун ёпилди."),
        ("pa", "پرانا پل مرمت لئی بند اے"),
        ("yue", "條舊橋因為要整，所以封咗。"),
        ("zh-TW", "這座老橋因維修而關閉。"),
        ("ko", "大韓民國의 主權은 國民에게 있다."),
        ("vi", "Cây cầu cũ đã đóng cửa để sửa chữa."),
        ("qaa", TEXTS["th"]),
    ],
)
def test_no_false_alarm(language, text):
    assert not is_other_language([text] * 9, language)


def test_a_named_script_is_held_to():
    assert is_other_language([TEXTS["ru"]] * 9, "sr-Latn")
