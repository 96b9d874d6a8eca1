import pytest

from yakugo_learned.estimation.soundness import judge

SOURCE = "The committee will publish its report next spring."


def translated(source, output, language):
    return judge(source, output, language, [range(12), range(12)], cosine=0.9).translated


@pytest.mark.parametrize(
    ("source", "output", "language"),
    [
        (SOURCE, "委員会は来春、報告書を公表する。", "ja"),
        ("Maria Keller", "Maria Keller", "de"),
        ("https://example.org/a/long/address", "https://example.org/a/long/address", "ja"),
        ("@someone #SpringReport2031 Great!", "@someone #SpringReport2031 すごい！", "ja"),
        ("12:30", "12:30", "zh"),
        (
            "Acme Cloud Storage Pro is out today.",
            "Acme Cloud Storage Proが本日発売されました。",
            "ja",
        ),
        (
            "El comité publicará su informe en primavera.",
            "O comitê publicará seu relatório na primavera.",
            "pt",
        ),
    ],
)
def test_what_may_stay_as_it_is_costs_nothing(source, output, language):
    assert translated(source, output, language) == 1


@pytest.mark.parametrize(
    ("source", "output", "language"),
    [
        (SOURCE, SOURCE, "de"),
        (SOURCE, SOURCE[:30], "ja"),
        ("Good morning!", "Good morning!", "ru"),
        ("今日は雨です。", "今日は雨です。", "en"),
        (SOURCE, "Der Ausschuss veröffentlicht seinen Bericht im Frühjahr.", "ja"),
    ],
)
def test_copies_and_other_scripts_are_no_translations(source, output, language):
    assert translated(source, output, language) < 0.1


def test_a_refrain_in_the_source_may_be_one_in_the_output():
    refrain, verse = [1, 2, 3, 4] * 6, list(range(24))
    assert judge("a", "b", "de", [refrain, refrain], 0.9).of_sentence == 1
    assert judge("a", "b", "de", [verse, refrain], 0.9).of_sentence < 0.2
