import gzip
from statistics import variance

import pytest

from tests.platform.annotation.campaigns import new_annotator
from tests.platform.termlists.drafts import GLOSSARY, accept_all, scores, terms_of, work
from tests.platform.world import run_jobs
from yakugo.formats.files import File
from yakugo.messages import InputError
from yakugo_platform.annotation import campaigns
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.pool import take_batch
from yakugo_platform.termlists import drafting
from yakugo_platform.termlists.jobs import propose_terms
from yakugo_platform.termlists.models import Attachment
from yakugo_platform.termlists.outcome import Outcome
from yakugo_platform.termlists.protocols import Editing

TRAINING = "鴨川は長い。\tThe Kamo River is long.\n"


def test_a_glossary_alone_makes_a_draft_and_leaves_the_track_alone(draft, test_set):
    assert Outcome(draft).lists == [
        [("金閣寺", "Kinkaku-ji"), ("足利義満", "Ashikaga Yoshimitsu")],
        [("京都", "Kyoto")],
        [("庭", "garden")],
    ]
    assert terms_of(test_set)[1:] == [["Kamo River"], []]
    assert not Attachment.objects.exists()


def test_the_job_proposes_with_compressed_text_and_a_glossary(viewer, test_set):
    training = File("train.tsv.gz", gzip.compress(TRAINING.encode()))
    draft = drafting.start_draft(viewer, test_set, "propose", GLOSSARY, [training])
    run_jobs()
    draft.refresh_from_db()
    assert {("鴨川", "Kamo River"), ("京都", "Kyoto")} <= set(Outcome(draft).lists[1])
    job = propose_terms.latest(draft.pk)
    assert (job.status, job.steps_done, job.steps) == ("done", 100, 100)


def test_a_fault_deep_in_the_text_fails_the_job_with_its_line(viewer, test_set):
    training = File("train.tsv", (TRAINING * 300 + "半分\n").encode())
    draft = drafting.start_draft(viewer, test_set, training=[training])
    run_jobs()
    assert propose_terms.latest(draft.pk).reason["values"]["line"] == 301
    with pytest.raises(InputError, match="not ready"):
        drafting.open_editing(viewer, draft, "Editing")


def test_edits_replace_proposals_unless_the_editor_is_left_out(viewer, draft):
    def edit(item):
        first, second = item.content["pairs"]
        shogun = {"kept": True, "source": [4, 8], "target": [30, 56]}
        return [first | {"kept": False}, second | {"kept": False}, shogun]

    editor = work(viewer, drafting.open_editing(viewer, draft, "Editing"), "E", edit, screens=1)
    assert Outcome(draft).lists[:2] == [
        [("足利義満", "shogun Ashikaga Yoshimitsu")],
        [("京都", "Kyoto")],
    ]
    campaigns.rule(viewer, editor, counts=False)
    assert len(Outcome(draft).lists[0]) == 2


@pytest.mark.parametrize(
    "answer",
    [
        None,
        50,
        [{}],
        [{"kept": None, "source": [0, 1], "target": [0, 1]}],
        *(
            [{"kept": True, "source": [0, 1], "target": span}]
            for span in ([0, 4], [-1, 1], [2, 2], [1, 2], [0], [0, "1"], [0, 1.5])
        ),
    ],
)
def test_an_edit_must_mark_text_of_its_sentences(answer):
    with pytest.raises(InputError):
        Editing().clean(Item(content={"source": "𠮷田", "target": "a b"}), answer)


def test_checking_waits_for_editing_and_then_closes_it(viewer, draft):
    editing = drafting.open_editing(viewer, draft, "Editing")
    with pytest.raises(InputError, match="Editing is not finished"):
        drafting.open_checking(viewer, draft, "Checking", 2, 50)
    work(viewer, editing, "E", accept_all)
    drafting.open_checking(viewer, draft, "Checking", 2, 50)
    assert Campaign.objects.get(pk=editing.pk).closed_at
    with pytest.raises(InputError, match="already"):
        drafting.open_checking(viewer, draft, "Checking", 2, 50)


def test_a_pair_is_kept_if_different_checkers_average_the_threshold(viewer, draft):
    checking = drafting.open_checking(viewer, draft, "Checking", 2, 50)
    first = work(viewer, checking, "A", scores(Kyoto=40, garden=40))
    assert take_batch(first) is None
    work(viewer, checking, "B", scores(Kyoto=60, garden=59))
    assert take_batch(new_annotator(viewer.account, checking, "C")) is None
    outcome = Outcome(draft)
    assert outcome.lists[1:] == [[("京都", "Kyoto")], []]
    observed, expected = (20**2 + 19**2) / 2 / 4, variance([90] * 4 + [40, 60, 40, 59])
    assert outcome.agreement == pytest.approx((4, 50, 1 - observed / expected))
    drafting.set_threshold(viewer, draft, 49)
    assert Outcome(draft).kept == 4


def test_discarding_keeps_answers_and_stops_the_links(viewer, draft, test_set):
    work(viewer, drafting.open_editing(viewer, draft, "Editing"), "E", accept_all)
    drafting.open_checking(viewer, draft, "Checking", 2, 50)
    with pytest.raises(InputError, match="has a draft already"):
        drafting.start_draft(viewer, test_set)
    drafting.discard_draft(viewer, draft)
    assert [(c.name, bool(c.closed_at)) for c in Campaign.objects.all()] == [("Editing", True)]
    assert drafting.start_draft(viewer, test_set).editing is None
