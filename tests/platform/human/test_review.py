from tests.platform.human.rated import imported, ratings_text
from tests.platform.world import GOOD, SENTENCES
from yakugo_platform.human.review.causes import cause_counts, lines_missing_a_term


def tag(client, evaluation, system, segment, cause, **headers):
    address = f"{evaluation.url('human:tag')}?system={system}"
    return client.post(address, {"segment": segment, "cause": cause}, headers=headers)


def test_the_lowest_rated_come_first_with_their_texts(desk, organiser, test_set, scored):
    evaluation = imported(organiser, test_set)
    page = desk.get(f"{evaluation.url('human:review')}?system=Arashi").text
    assert sorted(SENTENCES.sources, key=page.index) == SENTENCES.sources[::-1]
    assert all(text in page for text in (GOOD[2], SENTENCES.references[0][2], ">Kamo River<"))


def test_an_unmatched_system_shows_no_output(desk, organiser, test_set):
    page = desk.get(f"{imported(organiser, test_set).url('human:review')}?system=Gion").text
    assert SENTENCES.sources[0] in page
    assert ">Output<" not in page


def test_tags_are_set_changed_removed_and_counted(desk, organiser, test_set):
    evaluation = imported(organiser, test_set)
    for system, segment, cause in [
        ("Gion", 1, "mistranslation"),
        ("Gion", 1, "missing-term"),
        ("Gion", 2, "faulty-reference"),
        ("Gion", 2, ""),
        ("Takao", 1, "missing-term"),
    ]:
        tag(desk, evaluation, system, segment, cause)
    reply = tag(desk, evaluation, "Takao", 3, "missing-term", **{"HX-Request": "true"}).text
    assert "Term missing from the list</dt><dd>3</dd>" in reply
    assert reply.count('aria-pressed="true"') == 1
    assert cause_counts(evaluation) == {"Gion": {"missing-term": 1}, "Takao": {"missing-term": 2}}
    assert lines_missing_a_term(test_set) == [1, 3]
    untagged = desk.get(f"{evaluation.url('human:review')}?system=Takao&cause=none").text
    assert [source in untagged for source in SENTENCES.sources] == [False, True, False]
    assert "Takao,3,missing-term" in desk.get(evaluation.url("human:tags_file")).text


def test_only_rated_sentences_and_listed_causes_are_taken(desk, organiser, test_set):
    evaluation = imported(organiser, test_set)
    assert tag(desk, evaluation, "Gion", 4, "mistranslation").status_code == 400
    assert tag(desk, evaluation, "Gion", 1, "boredom").status_code == 400
    assert tag(desk, evaluation, "Nobody", 1, "mistranslation").status_code == 404


def test_segments_from_zero_are_lines_from_one(desk, organiser, test_set):
    evaluation = imported(organiser, test_set, ratings_text({"A": 50}).replace(",3,out", ",0,out"))
    tag(desk, evaluation, "A", 0, "missing-term")
    assert lines_missing_a_term(test_set) == [1]
