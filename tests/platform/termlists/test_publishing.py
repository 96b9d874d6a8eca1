import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tests.platform.termlists.drafts import glossary_draft, scores, stored, terms_of, work
from tests.platform.world import SENTENCES, change, run_jobs
from yakugo.formats.files import File
from yakugo.messages import InputError
from yakugo_platform.annotation.campaigns import set_closed
from yakugo_platform.organising.sentences import correct_sentence
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.tasks.models import Texts
from yakugo_platform.termlists import drafting
from yakugo_platform.termlists.merging import merge
from yakugo_platform.termlists.outcome import Outcome
from yakugo_platform.termlists.publishing import add_term, publish


def correct(viewer, test_set, index, terms, source=None):
    source, reference = source or SENTENCES.sources[index], SENTENCES.references[0][index]
    correct_sentence(viewer, test_set, index, source, [reference], terms)


def test_publishing_replaces_the_lists_and_scores_every_entry_again(viewer, test_set, scored):
    assert scored.scores["exact_match"] == 100
    draft = glossary_draft(viewer, test_set, File("g.tsv", "石\tboulder\n".encode()))
    assert merge(Outcome(draft), stored(test_set)).replaced == 3
    publish(viewer, draft)
    run_jobs()
    scored.refresh_from_db()
    assert stored(test_set).term_pairs == [[], [], [{"ja": "石", "en": "boulders"}]]
    assert scored.scores["exact_match"] == pytest.approx(200 / 3)


def test_a_sentence_that_the_first_reference_leaves_out_gets_terms(viewer, test_set):
    references = [["", "A garden."], ["In Kyoto.", "A yard."]]
    texts = Texts(sources=["京都で。", "庭だ。"], references=references, terms=[[], []])
    set_texts(test_set.track, test_set.phase, texts, None)
    publish(viewer, glossary_draft(viewer, test_set))
    assert terms_of(test_set) == [["Kyoto"], ["garden"]]


def test_present_terms_can_be_kept_and_then_outlast_publishing_again(viewer, draft, test_set):
    publish(viewer, draft, keeps_present=True)
    publish(viewer, draft)
    assert terms_of(test_set)[1] == ["Kamo River", "Kyoto"]


def test_the_order_gives_no_word_order_away(viewer, test_set):
    words = [(chr(0x4E00 + n), f"word{chr(97 + n)}") for n in range(12)]
    source, reference = (" ".join(side) for side in zip(*words, strict=True))
    texts = Texts(sources=[source], references=[[reference]], terms=[[]])
    set_texts(test_set.track, test_set.phase, texts, None)
    glossary = File("g.csv", "\n".join(map(",".join, words)).encode())
    publish(viewer, glossary_draft(viewer, test_set, glossary))
    (terms,), (pairs,) = stored(test_set).terms, stored(test_set).term_pairs
    assert terms != reference.split() and sorted(terms) == sorted(reference.split())
    assert terms == [pair["en"] for pair in pairs]


def test_corrections_made_meanwhile_outlast_each_publishing(viewer, draft, test_set):
    add_term(viewer, test_set, 2, "石", "boulders")
    publish(viewer, draft)
    assert terms_of(test_set)[1:] == [["Kyoto"], ["boulders", "garden"]]
    correct(viewer, test_set, 1, [("鴨川", "Kamo")])
    for _ in range(2):
        publish(viewer, draft)
        assert terms_of(test_set)[1:] == [["Kamo"], ["boulders", "garden"]]


PAIRS = {"Kinkaku-ji": "金閣寺", "Ashikaga Yoshimitsu": "足利義満"}
MEANS = {"Kinkaku-ji": 70, "Ashikaga Yoshimitsu": 30}


@pytest.fixture
def checked(viewer, draft):
    work(viewer, drafting.open_checking(viewer, draft, "Checking", 1, 50), "A", scores(**MEANS))
    return draft


@settings(max_examples=20, deadline=None, suppress_health_check=list(HealthCheck))
@given(steps=st.lists(st.sampled_from([10, 50, 80, *PAIRS]), max_size=7))
@example(steps=[50, "Kinkaku-ji", 80, 50])
@example(steps=[50, "Ashikaga Yoshimitsu", 10, 50])
@example(steps=[50, "Kinkaku-ji", "Kinkaku-ji", 80])
def test_corrections_outlast_publishing_at_any_thresholds(viewer, checked, test_set, steps):
    """A number publishes at that threshold. A term is removed by hand, or added if it is absent."""
    by_hand = {}
    with transaction.atomic():
        for step in [10, *steps]:
            present = terms_of(test_set)[0]
            if step in present:
                correct(viewer, test_set, 0, [(PAIRS[t], t) for t in present if t != step])
            elif step in PAIRS:
                add_term(viewer, test_set, 0, PAIRS[step], step)
            else:
                drafting.set_threshold(viewer, checked, step)
                publish(viewer, checked)
                wanted = [term for term in PAIRS if by_hand.get(term, MEANS[term] >= step)]
                assert terms_of(test_set)[0] == sorted(wanted)
            if step in PAIRS:
                by_hand[step] = step not in present
        transaction.set_rollback(True)


def test_a_sentence_that_changed_gets_nothing_from_the_draft(viewer, draft, test_set):
    correct(viewer, test_set, 1, [("", "Kamo River")], source="鴨川が流れる。")
    assert merge(Outcome(draft), stored(test_set)).changed == [2]
    publish(viewer, draft)
    assert terms_of(test_set)[1:] == [["Kamo River"], ["garden"]]
    assert stored(test_set).sources[1] == "鴨川が流れる。"


@pytest.mark.parametrize("length", [2, 3])
def test_a_draft_of_replaced_data_is_refused(viewer, draft, test_set, length):
    texts = Texts(sources=["別"] * length, references=[["Other"] * length], terms=[[]] * length)
    set_texts(test_set.track, test_set.phase, texts, None)
    with pytest.raises(InputError, match="were replaced"):
        publish(viewer, draft)


def test_unfinished_checking_must_be_closed_and_unscored_pairs_stay_out(viewer, draft, test_set):
    checking = drafting.open_checking(viewer, draft, "Checking", 1, 50)
    work(viewer, checking, "A", scores(), screens=1)
    with pytest.raises(InputError, match="Checking is not finished"):
        publish(viewer, draft)
    set_closed(viewer, checking, True)
    publish(viewer, draft)
    assert terms_of(test_set) == [["Kinkaku-ji"], [], []]


def test_an_empty_draft_never_wipes_the_lists(viewer, test_set):
    draft = glossary_draft(viewer, test_set, File("g.csv", "猫,cat\n".encode()))
    with pytest.raises(InputError, match="no term pairs"):
        publish(viewer, draft)


def test_a_frozen_task_keeps_its_terms(viewer, draft, test_set):
    change(viewer.task, frozen_at=timezone.now())
    with pytest.raises(InputError, match="frozen"):
        publish(viewer, draft)
    with pytest.raises(InputError, match="frozen"):
        add_term(viewer, test_set, 2, "庭", "garden")


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("寺", "Kyoto", "not in the source"),
        ("京都", "kyoto", "not in the reference"),
        ("鴨川", "Kamo River", "already"),
    ],
)
def test_an_added_term_is_new_and_literal(viewer, test_set, source, target, cause):
    with pytest.raises(InputError, match=cause):
        add_term(viewer, test_set, 1, source, target)
