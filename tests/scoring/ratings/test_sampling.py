import csv
from collections import Counter, defaultdict
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from yakugo.formats.documents import read_documents
from yakugo.messages import InputError
from yakugo.ratings.planning import SECONDS_PER_ANNOTATION, plan_campaign
from yakugo.ratings.sampling import passages_of, sample_passages

SIZES = {"canary": [1], "news": [3] * 100, "books": [25, 31, 12], "speech": [1] * 70}
DOCUMENTS = [
    [domain, str(number)]
    for domain, sizes in SIZES.items()
    for number, size in enumerate(sizes)
    for _ in range(size)
]
EVERY = range(len(DOCUMENTS))


def sample(count, among=EVERY, seed=0):
    return [i for p in sample_passages(DOCUMENTS, count, among, Random(seed)) for i in p.sentences]


@pytest.mark.parametrize("seed", range(3))
def test_whole_documents_come_evenly_from_each_domain(seed):
    chosen = sample(150, seed=seed)
    names = {tuple(DOCUMENTS[index]) for index in chosen}
    assert chosen == [index for index in EVERY if tuple(DOCUMENTS[index]) in names]
    sizes = Counter(DOCUMENTS[index][0] for index in chosen)
    assert set(sizes) == {"news", "books", "speech"}
    assert len(chosen) >= 150
    assert abs(sizes["news"] - sizes["speech"]) <= 3
    assert sizes["speech"] - 1 <= sizes["books"] <= sizes["speech"] + 31


def test_the_smallest_and_the_largest_samples():
    assert len({DOCUMENTS[index][0] for index in sample(1)}) == 3
    assert sample(len(EVERY)) == list(EVERY[1:])
    assert sample(len(EVERY), among=EVERY[2:]) == list(EVERY[4:])
    with pytest.raises(InputError, match="No document"):
        sample(5, among=[1])


def test_a_long_document_is_cut_evenly():
    passages = list(passages_of([["", "a"]] * 2 + [["", "b"]] * 45))
    assert [len(each.sentences) for each in passages] == [2, 9, 9, 9, 9, 9]
    assert [each.context for each in passages[:3]] == [range(2), range(2, 41), range(2, 47)]


@pytest.mark.parametrize("width", [1, 2])
def test_batches_of_real_documents_are_even_and_can_test(data, width):
    documents = read_documents(data / "wmt24/en-ja/documents.tsv")
    lines = range(len(documents))
    outputs = {name: [f"{name} said {i} and no more" for i in lines] for name in "ABCDE"}
    references = [f"the line {i} is right" for i in lines]
    plan = plan_campaign(outputs, references, "en", sentences=300, documents=documents, width=width)
    rated = Counter()
    for batch in plan.batches:
        rows = [row for screen in batch.screens for row in screen.rows()]
        assert 80 <= len(rows) <= 115
        assert 10 <= sum(item.kind == "degraded" for _, row in rows for item in row) < 20
        own = [(it.systems[0], i, it.text) for i, row in rows for it in row if it.kind == "output"]
        assert len({name for name, *_ in own}) == len(outputs)
        rated.update(own)
    assert rated == Counter((n, i, outputs[n][i]) for n in outputs for i in plan.sentences)


def test_the_pace_is_that_of_wmt24(data):
    ends = defaultdict(list)
    for path in (data / "wmt24/en-ja/ratings").iterdir():
        for row in csv.reader(path.read_text(encoding="utf-8").splitlines()):
            ends[row[0]].append((float(row[-1]), "tutorial" in row[7]))
    steps = [pair for each in ends.values() for pair in pairwise(sorted(each))]
    seconds = [end - start for (start, _), (end, is_tutorial) in steps if not is_tutorial]
    assert round(mean(each for each in seconds if each <= 300)) == SECONDS_PER_ANNOTATION
