from tests.platform.annotation.campaigns import new_annotator
from tests.platform.revising.writing import new_writer
from tests.platform.world import SENTENCES, change
from yakugo_baselines.revising import Correction
from yakugo_platform.annotation.pool import take_batch
from yakugo_platform.revising import memory
from yakugo_platform.revising.memory import Memory
from yakugo_platform.teams.forming import add_member


def offered(page):
    return [offer["target"] for offer in page.step("start")["offers"]]


def test_a_correction_is_offered_when_its_source_phrase_comes_again(worker, page_of, participant):
    first = page_of(participant)
    first.step("start")
    number = first.step("remember", "temple", phrase="monastery")["number"]
    later = page_of(participant, "この寺には庭がある。")
    assert offered(later) == ["monastery"]
    later.step("accept", original=later.step("start")["offers"][0]["source"], phrase="monastery")
    assert "monastery" in later.text
    assert offered(page_of(participant, "鴨川は京都を流れる。")) == []
    first.step("undo_remember", number=number)
    assert offered(page_of(participant, "この寺には庭がある。")) == []


def test_nobody_is_offered_or_can_remove_anothers_corrections(
    page_of, writer_page, test_set, participant, rival, organiser
):
    track, team = test_set.track, participant.memberships.get().team
    add_member(team, organiser)
    writer, other = new_writer(organiser, test_set), new_writer(organiser, test_set)
    owners = {
        "team": (Memory.of_team(team, track), "金閣寺"),
        "organiser": (Memory.of_organiser(organiser, track), "足利"),
        "writer": (Memory.of_writer(writer), "義満"),
    }
    numbers = [kept.keep(Correction(source, name)) for name, (kept, source) in owners.items()]

    def pages():
        members = [page_of(who, SENTENCES.sources[0]) for who in (participant, organiser, rival)]
        return [*members, writer_page(writer), writer_page(other)]

    for stranger in (pages()[2], pages()[4]):
        for name, number in zip(owners, numbers, strict=True):
            stranger.step("undo_remember", number=number)
            assert stranger.post("forget", original=owners[name][1], phrase=name).status_code == 400
    assert list(map(offered, pages())) == [["team"], ["organiser"], [], ["writer"], []]
    pages()[0].step("forget", original="金閣寺", phrase="team")
    assert offered(pages()[0]) == []


def test_of_two_offers_with_one_target_the_chosen_one_is_forgotten(page_of, organiser, test_set):
    kept = Memory.of_organiser(organiser, test_set.track)
    for source in ("寺", "僧院"):
        kept.keep(Correction(source, "monastery"))
    page_of(organiser, "寺と僧院").step("forget", original="僧院", phrase="monastery")
    assert [one.source for one in kept.corrections] == ["寺"]


def test_a_campaigns_writers_share_theirs_unless_left_out(writer_page, organiser, test_set):
    writer = new_writer(organiser, test_set)
    colleague = new_annotator(organiser, writer.campaign, "Ren")
    Memory.of_writer(colleague).keep(Correction("金閣寺", "Golden Pavilion"))
    assert take_batch(writer) and offered(writer_page(writer)) == ["Golden Pavilion"]
    change(colleague, ruling=False)
    assert offered(writer_page(writer)) == []


def test_the_oldest_are_forgotten(organiser, test_set, monkeypatch):
    monkeypatch.setattr(memory, "MOST_CORRECTIONS", 2)
    kept = Memory.of_organiser(organiser, test_set.track)
    for target in "abc":
        kept.keep(Correction("寺", target))
    assert [one.target for one in kept.corrections] == ["b", "c"] and kept.shared.count() == 2
