import io
import tarfile
from dataclasses import replace

import pytest

from yakugo.formats.files import File
from yakugo.messages import InputError
from yakugo.ratings.edit_figures import TermEdits, term_edits
from yakugo.ratings.model import Rating, Ratings
from yakugo.ratings.ranking import rank
from yakugo.ratings.reading import parse_ratings, read_ratings
from yakugo.ratings.scale import ADEQUACY, HTER
from yakugo.ratings.writing import ratings_csv
from yakugo.ratings.writing_post_edits import mlqe_files, mlqe_zip
from yakugo.ratings.writing_spans import pearmut_log
from yakugo.terms import TermRule

SET = {
    "dev.src": "It is good .\nNo .\n",
    "dev.mt": "Es ist gut .\n\n",
    "dev.pe": "Das ist gut .\nNein .\n",
    "dev.hter": "0.250000\n1.000000\n",
    "dev.tags": "OK BAD OK OK OK OK OK OK OK\nBAD\n",
}


def parsed(files, **options):
    return parse_ratings([(name, text.encode()) for name, text in files.items()], **options)


def written(ratings):
    return {name.replace("post-edits", "dev"): data.decode() for name, data in mlqe_files(ratings)}


def edit(system, segment, score, kind="output", **fields):
    return Rating("ann", system, str(segment), kind, score, **fields)


def test_the_published_files_come_back_byte_for_byte(data):
    folder = data / "mlqe/post-edits-en-de"
    ratings = read_ratings(folder)
    assert (ratings.system.names, ratings.warnings) == (["post-edits-en-de"], [])
    for file, name in zip(
        mlqe_files(ratings), ["source", "output", "edited", "hter", "tags"], strict=False
    ):
        assert file.data == (folder / f"{name}.txt").read_bytes()


def test_both_formats_hold_all_of_a_campaigns_post_edits():
    texts = {"source": "The cat, it runs.", "text": "=猫が 走る。", "edited": '"犬"が走る。'}
    more = {
        "grade": "C",
        "keystrokes": "7",
        "start": 1e9,
        "end": 1e9 + 2.5,
        "batch": "1",
        "id": "4",
    }
    rows = [edit(name, 3, 0.5, **texts, **more) for name in ("A", "=B")]
    rows += [edit("A", 4, 1, text="猫"), edit("A", 5, 0), edit("A", 3, 1, "degraded", text="走る")]
    ratings = Ratings.of(rows, "en-ja", HTER)
    assert list(parsed({"a.csv": ratings_csv(ratings)})) == list(ratings)
    assert [r.edited for r in parsed({"a.jsonl": pearmut_log(ratings)})] == ratings.edited.tolist()
    again = parse_ratings([("a.zip", mlqe_zip(ratings))])
    assert (list(again), again.pair) == (list(ratings)[:-1], "en-ja")
    assert written(ratings)["dev.mt"].startswith("= 猫 が 走る 。\n")


def test_rates_and_tags_that_the_texts_do_not_give_are_kept():
    files = SET | {"dev.hter": "0.300000\n1.000000\n", "dev.tags": SET["dev.tags"][:-4] + "OK\n"}
    ratings = parsed(files)
    assert [warning.values["lines"] for warning in ratings.warnings] == ["1", "2"]
    assert files.items() <= written(parsed({"a.csv": ratings_csv(ratings)})).items()


def test_the_texts_alone_will_do_and_tags_may_lack_the_gaps():
    least = {name: SET[name] for name in ("dev.src", "dev.mt", "dev.pe")}
    for files in (least, least | {"dev.tags": "BAD OK OK OK\n\n", "dev.source_tags": "OK"}):
        assert SET.items() <= written(parsed(files)).items()


def test_each_set_in_an_archive_is_a_system():
    files = {f"./{system}/{name}": text for system in "AB" for name, text in SET.items()}
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        for name, text in (files | {"A/._dev.mt": "\0", "README": ""}).items():
            (member := tarfile.TarInfo(name)).size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    ratings = parse_ratings([File("all.tar.gz", buffer.getvalue())])
    assert [rating[1:3] for rating in ratings] == [(f"{s}/dev", n) for s in "AB" for n in "12"]
    with pytest.raises(InputError, match="damaged"):
        parse_ratings([File("all.zip", mlqe_zip(ratings)[:-30])])


def test_sets_of_other_sentences_share_no_segment():
    other = {name.replace("dev", "train"): text for name, text in SET.items()}
    assert parsed(SET | other | {"train.src": "a\nb\n"}).segment.names[1:3] == ["dev:2", "train:1"]


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"dev.pe": None}, "also need the file NAME.pe"),
        ({"dev.pe": "Das\n"}, "dev.pe: It has 1 lines, but dev.src has 2"),
        ({"dev.hter": "25\n100\n"}, "dev.hter: Line 1 needs a rate from 0 to 1"),
        ({"dev.tags": "OK\nBAD\n"}, "dev.tags: Line 1 needs 9 tags"),
        ({"dev.mt": "金閣寺は足利義満が建てた。\n\n"}, "spaces between all words"),
        ({"dev.yakugo": "{}\n[]\n"}, "Line 2 has a “yakugo” field"),
        ({"dev.yakugo": '{"edited": "Gut."}\n{}\n'}, "Line 1 has other texts"),
    ],
)
def test_a_faulty_set_is_refused(changed, message):
    with pytest.raises(InputError, match=message):
        parsed({name: text for name, text in (SET | changed).items() if text})


def test_a_table_of_texts_gets_its_rates():
    table = "Annotator;System;Segment;MT;Post-edit;Grade;Seconds\na;A;1;猫が走る;犬が走る;ｂ;2,5\n"
    (rating,) = parsed({"a.csv": table}, pair="en-ja")
    assert (rating.score, rating.grade, rating.end - rating.start) == (1 / 3, "B", 2.5)
    with pytest.raises(InputError, match="needs their language pair"):
        parsed({"a.csv": table})
    with pytest.raises(InputError, match=r"Line 2 .* “grade”, or nothing: S, A, B, C, D"):
        parsed({"a.csv": table.replace("ｂ", "E")})


def test_a_table_that_was_filled_in_further_loses_no_post_edit():
    start = "annotator,system,segment,text,edited\na,A,1,x y,x z\na,A,2,x y,"
    early, late = start + "\n", start + "w\n"
    exported = ratings_csv(parsed({"a.csv": late}, pair="en-de"))
    for files in ({"a.csv": early, "b.csv": late}, {"a.csv": late, "b.csv": exported}):
        assert [rating.edited for rating in parsed(files, pair="en-de")] == ["x z", "w"]


def test_a_long_loanword_is_no_unsplit_text():
    files = {"dev.mt": "インフラストラクチャー です\n", "dev.pe": "インフラ です\n"}
    assert parsed(files).score.tolist() == [0.5]


def test_a_system_that_is_worse_on_most_sentences_beats_nobody_by_its_mean():
    rows = [edit("steady", n, 0.25) for n in range(100)]
    rows += [edit("erratic", n, 1 if n < 10 else 0.2) for n in range(100)]
    (pair,) = rank(Ratings.of(rows, scale=HTER)).pairs
    assert (pair.a, pair.p, pair.significant) == ("steady", 1, False)


def test_other_ratings_may_have_such_columns_and_names():
    table = "annotator,system,segment,score,text,edited,grade\na,A,1,80,Good.,yesterday,9\n"
    assert parsed({"output.txt": table}).scale == ADEQUACY


def test_systems_are_ranked_by_their_plain_means_with_their_effort():
    rows = [
        edit(system, n, n / 100 + more, end=seconds, keystrokes=keys, domain="ab"[n > 2])
        for system, more, seconds, keys in (("worse", 0.2, 30, "9"), ("better", 0, 0, "5"))
        for n in range(11)
    ]
    rows.append(edit("worse", 1, 1, "degraded", end=999, keystrokes="999"))
    ratings = Ratings.of(rows, scale=HTER)
    ranking = rank(ratings)
    assert [(s.name, s.score, s.cluster, s.seconds, s.keystrokes) for s in ranking.systems] == [
        ("better", pytest.approx(0.05), 1, None, 5),
        ("worse", pytest.approx(0.25), 2, 30, 9),
    ]
    assert ranking.rows()[0]["score_span"] == "[0.028, 0.072]"
    assert "seconds" not in rank(replace(ratings, scale=ADEQUACY)).to_json()["systems"][0]


@pytest.mark.parametrize(
    ("language", "term", "text"),
    [("ja", "機械翻訳", "機械 翻訳 の 質"), ("en", "Kyoto, Japan", "in Kyoto , Japan .")],
)
def test_a_tokenisers_spaces_hide_no_term(language, term, text):
    rating = edit("A", 1, 1, text=text, edited="none", tokenizer="none")
    assert term_edits(rating, [term], TermRule(language)) == {term: TermEdits(met=1, removed=1)}
