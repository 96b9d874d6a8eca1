import json
import re

from lxml import html

from tests.platform.annotation.campaigns import (
    long_test_set,
    new_annotator,
    new_campaign,
    rate_batch,
)
from tests.platform.forms import form_fields
from tests.platform.human.rated import imported, ratings_text, settled
from tests.platform.world import GOOD, SENTENCES
from yakugo_platform.human.review.causes import cause_counts, lines_missing_a_term
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import Texts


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


def revise(test_set, **fields):
    texts = Texts.objects.get(pk=test_set.pk)
    vars(texts).update(fields)
    set_texts(test_set.track, test_set.phase, texts, None)


def lines_shown(page):
    return [int(number) for number in re.findall(r"<dt>Line (\d+)</dt>", page.text)]


def test_no_sentence_is_shown_until_the_organiser_says_which_line(desk, organiser, test_set):
    evaluation = imported(organiser, test_set, "a,A,1,TGT,jpn,eng,20\na,A,2,TGT,jpn,eng,70\n")
    review, settings = evaluation.url("human:review"), evaluation.url("human:settings")
    for address in (review, evaluation.get_absolute_url()):
        assert "from 0 or from 1?" in desk.get(address).text
    assert lines_shown(desk.get(review)) == []
    for answer, lines in (("0", [2, 3]), ("1", [1, 2]), ("none", [])):
        desk.post(settings, form_fields(desk.get(settings)) | {"first_line": answer})
        assert lines_shown(desk.get(review)) == lines


def test_documents_settle_the_lines_even_if_they_come_later(desk, organiser, test_set):
    evaluation = imported(organiser, test_set, "a,A,1,TGT,jpn,eng,20,river,False,[],1,2\n")
    revise(test_set, documents=[["news", "temple"], ["news", "river"], ["news", "river"]])
    assert lines_shown(desk.get(evaluation.url("human:review"))) == [2]


def test_texts_settle_the_lines(desk, organiser, test_set):
    saved = {"user_id": "a", "item_i": 0, "annotation": [{"A": {"score": 20}}]}
    log = json.dumps(saved | {"item": [{"src": SENTENCES.sources[2]}]})
    assert lines_shown(desk.get(imported(organiser, test_set, log).url("human:review"))) == [3]


def test_next_skips_nothing_after_a_page_is_tagged(desk, organiser, task, phase):
    rows = "".join(f"a,A,{line},TGT,zho,eng,{line}\n" for line in range(1, 46))
    evaluation = imported(organiser, long_test_set(task, phase, length=45), rows)
    address = evaluation.url("human:review")
    page = desk.get(f"{address}?system=A&cause=none")
    for line in lines_shown(page):
        tag(desk, evaluation, "A", line, "mistranslation")
    (following,) = html.fromstring(page.text).xpath("//a[@rel='next']/@href")
    assert lines_shown(desk.get(address + following)) == list(range(21, 41))


def test_a_stale_tag_replaces_nothing(desk, organiser, test_set):
    evaluation = imported(organiser, test_set)
    stale = form_fields(desk.get(f"{evaluation.url('human:review')}?system=Gion"), "segment")
    tag(desk, evaluation, "Gion", stale["segment"], "mistranslation")
    address, poll = f"{evaluation.url('human:tag')}?system=Gion", {"HX-Request": "true"}
    reply = desk.post(address, stale | {"cause": "missing-term"}, headers=poll).text
    assert "so theirs stays" in reply
    assert 'name="shown" value="mistranslation"' in reply
    assert cause_counts(evaluation) == {"Gion": {"mistranslation": 1}}


def assert_shows_what_was_rated(page, old):
    shown = " ".join(html.fromstring(page.text).text_content().split())
    assert f"Output {old}" in shown
    assert "Output Mended." not in shown
    assert "Reference nowMended." in shown


def test_an_import_shows_the_reference_that_was_rated(desk, organiser, test_set):
    evaluation, lines = imported(organiser, test_set), SENTENCES.references[0]
    revise(test_set, references=[["Mended.", *lines[1:]]])
    page = desk.get(f"{evaluation.url('human:review')}?system=HREF")
    assert_shows_what_was_rated(page, lines[0])
    assert page.text.count("corrected since it was rated") == 1


def test_a_campaign_shows_the_reference_that_was_rated(desk, organiser, task, phase):
    test_set = long_test_set(task, phase, length=6)
    campaign = new_campaign(organiser, test_set)
    rate_batch(new_annotator(organiser, campaign, "Ann"))
    old = Texts.objects.get(pk=test_set.pk).references[0]
    revise(test_set, references=[["Mended."] * 6])
    address = desk.get(f"/tasks/kyoto/human/campaigns/{campaign.pk}/").url
    settled(desk, address)
    assert_shows_what_was_rated(desk.get(f"{address}review/?system=Reference"), old[0])
