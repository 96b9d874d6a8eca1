from yakugo.termlists.lists import Inconsistency, find_inconsistencies, shuffled


def pairs(*terms):
    return [dict(zip(("ja", "en"), term.split("="), strict=True)) for term in terms]


LISTS = [pairs("一=one", "二=two", "三=three")] * 300


def test_a_shuffle_keeps_the_pairs_and_follows_its_seed():
    assert all(sorted(map(str, each)) == sorted(map(str, LISTS[0])) for each in shuffled(LISTS))
    assert shuffled(LISTS, 1) == shuffled(LISTS, 1) != shuffled(LISTS, 2)


def test_a_shuffle_says_nothing_of_the_order_it_was_given():
    assert shuffled(LISTS) == shuffled([each[::-1] for each in LISTS])
    assert 70 < sum(each[0]["en"] == "one" for each in shuffled(LISTS)) < 130


def test_adding_a_pair_moves_no_other():
    added = pairs("四=four")
    longer = shuffled([each + added for each in LISTS])
    assert [[pair for pair in each if pair not in added] for each in longer] == shuffled(LISTS)


def test_terms_with_several_renderings_are_found_with_their_sentences():
    lists = [
        pairs("電池=cell", "橋=bridge", "ＣＯ２=CO2"),
        pairs("電池=battery", "橋=Bridge"),
        [],
        pairs("電池=Battery", "電池=battery", "CO2=carbon dioxide"),
    ]
    assert find_inconsistencies(lists, ("ja", "en")) == [
        Inconsistency("電池", {"battery": [1, 3], "cell": [0]}),
        Inconsistency("ＣＯ２", {"CO2": [0], "carbon dioxide": [3]}),
    ]
