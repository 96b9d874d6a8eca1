import pytest
from django.urls import reverse

from tests.platform.human.rated import imported, ratings_text
from tests.platform.revising.writing import new_writer, write
from tests.platform.world import GOOD, SENTENCES, change, run_jobs, viewer_of
from yakugo.messages import InputError
from yakugo_platform.annotation.models import Campaign
from yakugo_platform.human.review.causes import set_cause
from yakugo_platform.organising.sentences import correct_sentence
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.revising.references.accepting import Review, accept
from yakugo_platform.revising.references.opening import line_numbers
from yakugo_platform.tasks.models import Texts

OLD = SENTENCES.references[0]
NEW = dict(enumerate(GOOD, 1))


@pytest.fixture
def desk(organiser, test_set):
    return viewer_of(organiser, test_set)


@pytest.fixture
def writer(organiser, test_set):
    return new_writer(organiser, test_set)


def review_of(writer):
    return Review(Campaign.objects.get(pk=writer.campaign_id))


def stored(test_set):
    return Texts.objects.get(pk=test_set.pk)


@pytest.mark.parametrize("typed", ["1, 3-4", "3 – 4\r\n1", "１、３〜４", " 4;3,1,1, "])
def test_lines_are_read_as_people_type_them(typed):
    assert line_numbers(typed, 4) == [1, 3, 4]


@pytest.mark.parametrize("typed", ["0", "5", "3-2", "1-", "two", "1.5", "9" * 30])
def test_a_wrong_line_is_named(typed):
    with pytest.raises(InputError, match=f"“{typed}” is not a line from 1 to 4"):
        line_numbers(typed, 4)


def test_error_review_leads_to_a_campaign_for_its_faulty_references(desk, test_set, client_of):
    evaluation = imported(desk.account, test_set, ratings_text({"A": 80, "B": 60}, ["Rater"]))
    set_cause(desk, evaluation, "A", "2", "faulty-reference")
    client, address = client_of(desk.account), test_set.url("references:new")
    assert client.get(address).context["form"]["lines"].value() == "2"
    client.post(address, {"name": "Mending", "lines": "2", "reference": 0, "model": "kyoto"})
    [item] = test_set.campaigns.get().batches.get().items.all()
    assert (item.sentence, item.content["terms"]) == (1, ["Kamo River"])
    assert OLD[1] not in str(item.content)


def test_accepting_keeps_the_terms_and_scores_everything_again(desk, writer, scored, client_of):
    write(writer, NEW)
    client = client_of(desk.account)
    address = reverse("references:review", args=["kyoto", writer.campaign_id])
    review = client.get(address).context["review"]
    client.post(address, {"seal": [review.proposals[0].seal]})
    assert stored(scored.test_set).references == [[GOOD[0], *OLD[1:]]]
    assert "have changed since" in client.post(address, {"all": review.seal}, follow=True).text
    client.post(address, {"all": review_of(writer).seal})
    run_jobs()
    scored.refresh_from_db()
    assert scored.scores["bleu"] == pytest.approx(100)
    assert stored(scored.test_set).terms == SENTENCES.terms
    assert [["line 1", OLD[0], GOOD[0]]] in [each.changes for each in desk.task.log.all()]
    assert client.get(address).text.count("In the track") == 3


def test_a_line_that_lacks_a_term_is_never_accepted(desk, writer, test_set):
    write(writer, {2: "A river flows through Kyoto."})
    review = review_of(writer)
    assert review.proposals[0].lacking == ["Kamo River"]
    for seal in (review.proposals[0].seal, review.seal):
        with pytest.raises(InputError, match="Nothing was accepted"):
            accept(desk, writer.campaign, [seal])
    assert stored(test_set).references == [OLD]


def correct(desk, test_set, source=SENTENCES.sources[1], reference=OLD[1], term="Kamo River"):
    correct_sentence(desk, test_set, 1, source, [reference], [("", term)])


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda desk, writer, test_set: write(writer, {2: "The Kamo River runs."}),
        lambda desk, writer, test_set: correct(desk, test_set, reference="The Kamo River runs."),
        lambda desk, writer, test_set: correct(desk, test_set, source="鴨川は長い。"),
        lambda desk, writer, test_set: correct(desk, test_set, term="Kyoto"),
        lambda desk, writer, test_set: change(writer, ruling=False),
        lambda desk, writer, test_set: accept(desk, writer.campaign, [review_of(writer).seal]),
        lambda desk, writer, test_set: set_texts(
            test_set.track, test_set.phase, Texts(None, ["川"], [["River"]], [[]]), None
        ),
    ],
    ids=["rewritten", "reference", "source", "terms", "left out", "accepted", "replaced"],
)
def test_a_stale_page_accepts_nothing(desk, writer, test_set, meanwhile):
    write(writer, NEW)
    seen = review_of(writer)
    meanwhile(desk, writer, test_set)
    before = stored(test_set).references
    for seals in ([seen.seal], [one.seal for one in seen.proposals]):
        with pytest.raises(InputError, match="Nothing was accepted"):
            accept(desk, writer.campaign, seals)
    assert stored(test_set).references == before


def test_accepting_all_undoes_no_correction_but_takes_a_writers_second_thoughts(
    desk, writer, test_set
):
    write(writer, NEW)
    accept(desk, writer.campaign, [review_of(writer).seal])
    correct(desk, test_set, reference="The Kamo River runs.")
    write(writer, {3: "The garden has fifteen stones."})
    assert accept(desk, writer.campaign, [review_of(writer).seal]) == 1
    assert stored(test_set).references[0][1:] == [
        "The Kamo River runs.",
        "The garden has fifteen stones.",
    ]


def test_a_further_reference_is_added_whole_and_once(desk, organiser, test_set):
    with pytest.raises(InputError, match="needs every line"):
        new_writer(organiser, test_set, reference=None, lines=[1])
    writer = new_writer(organiser, test_set, reference=None)
    write(writer, {1: GOOD[0]})
    early = review_of(writer)
    for seal in (early.seal, early.proposals[0].seal):
        with pytest.raises(InputError, match="Nothing was accepted"):
            accept(desk, writer.campaign, [seal])
    write(writer, NEW)
    seal = review_of(writer).seal
    accept(desk, writer.campaign, [seal])
    with pytest.raises(InputError, match="Nothing was accepted"):
        accept(desk, writer.campaign, [seal])
    assert stored(test_set).references == [OLD, GOOD]


@pytest.mark.parametrize("sent", [" \n", 5, None, "a\0"])
def test_an_answer_is_a_text(writer, client, sent):
    reply = {"batch": 1, "screen": 0, "answers": [sent], "stamp": "s"}
    response = client.post(f"{writer.get_absolute_url()}answers/", reply, "application/json")
    assert response.status_code == 400
