import json
from contextlib import suppress

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.platform.world import GOOD, SENTENCES, attachment, run_jobs
from yakugo.formats.files import File
from yakugo.messages import InputError
from yakugo_platform.organising.data_uploads import read_draft
from yakugo_platform.organising.reading import DataFiles
from yakugo_platform.tasks.models import LogEntry, Texts, Track
from yakugo_platform.tasks.texts import as_file

SOURCES, [REFERENCE] = SENTENCES.sources, SENTENCES.references
TERMS = ["Kinkaku-ji", "", "Kamo River", "", ""]
PAIRS = list(zip(SOURCES, REFERENCE, strict=True))


@pytest.fixture
def send(client_of, organiser, task, phase):
    """Posts files to the preview and then, unless `store` is false, has them stored."""
    client = client_of(organiser)

    def post(track="ja-en", phase="main", store=True, **chosen):
        source, target = track.split("-")
        task.tracks.get_or_create(slug=track, source_language=source, target_language=target)
        path = f"/tasks/kyoto/organise/tracks/{track}/data/{phase}/"

        def fields():
            return {k: v if isinstance(v, str) else attachment(v, k) for k, v in chosen.items()}

        preview = client.post(path, fields())
        if store and "fingerprint" in preview.context:
            answer = client.post(path, fields() | {"store": preview.context["fingerprint"]})
            return preview.text + answer.text
        return preview.text

    return post


def test_the_preview_reports_faults_and_stores_nothing(send):
    reference = [REFERENCE[0], "A river.", ""]
    page = send(source=SOURCES, references=reference, terms=TERMS, store=False)
    assert "sentence 2 lacks its term “Kamo River”" in page
    assert "empty reference: 1" in page
    assert not Texts.objects.exists()
    assert not LogEntry.objects.exists()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"source": SOURCES, "references": REFERENCE[:2]}, "references has 2 sentences"),
        ({"references": REFERENCE}, "Choose the sources"),
        ({"source": SOURCES}, "Choose the references"),
        ({"source": as_file(SOURCES).encode("cp932"), "references": REFERENCE}, "not valid UTF-8"),
        ({"source": SOURCES, "references": b""}, "empty"),
    ],
)
def test_unusable_files_are_refused_with_their_cause(send, files, cause):
    assert cause in send(**files)
    assert not Texts.objects.exists()


@pytest.mark.parametrize(
    "files",
    [
        {"source": as_file(SOURCES).encode("cp932"), "references": REFERENCE, "encoding": "cp932"},
        {"references": [f"A-1 ||| {n} ||| {ja} ||| {en}" for n, (ja, en) in enumerate(PAIRS)]},
        {"references": [json.dumps({"ja": ja, "en": en, "terms": {}}) for ja, en in PAIRS]},
    ],
    ids=["Shift_JIS", "ASPEC", "WMT25"],
)
def test_each_format_gives_the_same_sentences(send, files):
    send(**files)
    texts = Texts.objects.get()
    assert (texts.sources, texts.references) == (SOURCES, [REFERENCE])


def test_real_wmt_files_need_no_others(send, data):
    send("en-ja", references=(data / "formats/newstest2021.en-ja.all.xml").read_bytes())
    send("en-de", references=(data / "formats/wmt25/full_data.ende.jsonl").read_bytes())
    news, terminology = Texts.objects.order_by("pk")
    assert len(news.sources) == len(news.references[0]) == 1000
    assert len(terminology.sources) == len(terminology.term_pairs) == 500


def test_only_the_previewed_data_is_stored(client_of, organiser, test_set):
    path, client = "/tasks/kyoto/organise/tracks/ja-en/data/main/", client_of(organiser)
    seen = client.post(path, {"terms": attachment(TERMS)}).context["fingerprint"]
    assert (
        "Nothing is stored" in client.post(path, {"references": attachment(), "store": seen}).text
    )
    assert Texts.objects.get().references == [REFERENCE]


def test_one_file_replaces_one_part_and_entries_are_scored_again(send, scored):
    assert "References 3<" in send(references=GOOD, store=False)
    scored.refresh_from_db()
    assert scored.is_valid
    send(references=GOOD)
    assert Texts.objects.get().terms == SENTENCES.terms
    send(terms=TERMS)
    texts = Texts.objects.get()
    assert (texts.sources, texts.references) == (SOURCES, [GOOD])
    assert texts.terms == [["Kinkaku-ji"], ["Kamo River"], []]
    run_jobs("scoring")
    scored.refresh_from_db()
    assert scored.scores["exact_bleu"] == pytest.approx(100)


def test_a_part_of_another_length_is_refused(send, scored):
    assert "the stored data has 3" in send(references=GOOD[:2])
    assert "the stored data has 3" in send(source=SOURCES[:2])
    assert "in a new phase" in send(source=SOURCES[:2], references=GOOD[:2], terms=TERMS[:4])


def test_a_copy_from_another_phase_leaves_the_original(send, test_set, task):
    task.phases.create(slug="test")
    send(phase="test", copy_from="main", terms=TERMS)
    original, copy = Texts.objects.order_by("pk")
    assert (copy.sources, copy.references) == (original.sources, original.references)
    assert (copy.terms[0], original.terms) == (["Kinkaku-ji"], SENTENCES.terms)


def test_a_copy_for_a_later_phase_needs_a_tick(send, test_set, task):
    task.phases.create(slug="test", opens=timezone.now())
    page = send(phase="test", copy_from="main")
    assert "ja-en · main and ja-en · test have 100% of their text in common" in page
    assert 'name="shared_with" value="main"' in page
    assert Texts.objects.count() == 1
    send(phase="test", copy_from="main", shared_with="main")
    assert Texts.objects.count() == 2


def test_a_preview_of_data_that_has_changed_since_stores_nothing(
    send, client_of, organiser, test_set
):
    path, client = "/tasks/kyoto/organise/tracks/ja-en/data/main/", client_of(organiser)
    seen = client.post(path, {"references": attachment(GOOD)}).context["fingerprint"]
    send(references=["Corrected.", *REFERENCE[1:]])
    page = client.post(path, {"references": attachment(GOOD), "store": seen})
    assert "changed after the preview" in page.text
    assert Texts.objects.get().references[0][0] == "Corrected."
    for _ in range(2):
        again = {"references": attachment(GOOD), "store": page.context["fingerprint"]}
        assert "HX-Redirect" in client.post(path, again)
    assert Texts.objects.get().references == [GOOD]


def test_term_lists_keep_the_pair_of_each_term_that_stays(send, test_set):
    pairs = [[{"ja": "金閣寺", "en": "Kinkaku-ji"}], [{"ja": "鴨川", "en": "Kamo River"}], []]
    send(terms=list(map(json.dumps, pairs)))
    assert "nothing would change" in send(terms=TERMS)
    assert Texts.objects.get().term_pairs == pairs
    page = send(terms=["shogun", *TERMS[:2], "", ""])
    assert "Terms 2<" in page
    assert "Term pairs 2<" in page
    kept = [{"ja": "", "en": "shogun"}, *pairs[0]]
    assert Texts.objects.get().term_pairs == [kept, [], []]
    assert "deletes the term pairs" in send(terms=["", "Kyoto", "", ""])


def test_documents_are_stored_kept_and_handed_out(send, client_of, participant, test_set):
    listed = ["history\tkinkaku", "nature\tkamo", "history\tkinkaku"]
    assert "It has 2 sentences, but the test set has 3" in send(documents=listed[:2])
    assert "Documents 3<" in send(documents=listed)
    send(references=GOOD)
    download = client_of(participant).get(test_set.url("tasks:data", "documents.tsv"))
    assert download.text == as_file(listed)


def test_the_preview_says_when_sources_give_references_away(send, test_set):
    page = send("en-ja", source=REFERENCE, references=SOURCES, store=False)
    assert "3 sources of en-ja are references of ja-en" in page


LINES = st.sampled_from(["", "寺", "a ||| 寺 ||| b", '{"ja": "寺", "en": "a"}', "[]", "<", "\0"])
FILES = st.none() | st.lists(LINES, max_size=5).map(lambda ls: File("f", as_file(ls).encode()))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([None, SENTENCES]), FILES, FILES, FILES)
def test_any_files_give_a_draft_of_one_length_or_a_refusal(base, source, reference, terms):
    track = Track(source_language="ja", target_language="en")
    with suppress(InputError):
        draft = read_draft(track, base, DataFiles(source, [reference] if reference else [], terms))
        assert len({*map(len, [draft.sources, draft.terms, *draft.references])}) == 1
