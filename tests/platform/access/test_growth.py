from tests.platform.access import scene as making
from tests.platform.access.audiences import OPERATOR, ORGANISER, PARTICIPANT, Stage
from tests.platform.access.rules import RULES
from tests.platform.human.rated import imported
from tests.platform.world import SENTENCES, run_jobs
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.tokens import issue_token
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.human.correlations.score_tables import set_published
from yakugo_platform.organising.setting_up import add_track
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.participating.joining import form_team, join_team

OPEN = Stage("open")


def add_one_of_everything(scene, n):
    organiser, participant = scene.accounts[ORGANISER], scene.accounts[PARTICIPANT]
    test_set = scene.test_set
    desk = Viewer(organiser, test_set.track.task)
    other_desk, _ = making.new_task(organiser, f"nara{n}", SENTENCES)
    form_team(Viewer(participant, other_desk.task), "Asuka")
    issue_token(participant, "Another")
    desk.task.organisers.add(making.new_account(f"colleague{n}"))
    join_team(
        making.new_account(f"student{n}"), Viewer(participant, desk.task).team.invitation_code
    )
    shared = {"shared_with": desk.task.phases.values_list("slug", flat=True)}
    set_texts(
        add_track(desk, "ja", "en", f"more{n}"), test_set.phase, SENTENCES, organiser, **shared
    )
    earlier = desk.task.phases.create(slug=f"dev{n}", closes=test_set.track.task.created_at)
    set_texts(test_set.track, earlier, SENTENCES, organiser, **shared)
    entrant = making.new_account(f"entrant{n}")
    making.new_team(desk, entrant, f"Gion {n}")
    for account, words in ((entrant, 4), (participant, 3)):
        making.new_entry(account, test_set, "more", words)
    invite(desk, test_set.campaigns.first(), [f"A{n}"])
    making.new_campaign(desk, test_set, "Again")
    making.failed_job(imported(organiser, test_set, making.RATINGS).pk)
    set_published(desk, making.new_table(desk, "Another"), True)
    making.new_run(desk, test_set)
    run_jobs()


def count_queries(walker, step, role):
    # A test set's texts are read once in each process.
    return sum('FROM "tasks_texts"' not in sql for sql in walker.take(step, role).queries)


def test_no_page_makes_more_queries_for_more_rows(walker):
    # An empty list can save a query, so each has a row before the first count.
    add_one_of_everything(walker.scene, 1)
    before = [
        (step, role, count_queries(walker, step, role))
        for step, audience in RULES
        for role in {PARTICIPANT, ORGANISER, OPERATOR} & audience(OPEN)
        if step.method == "GET"
    ]
    add_one_of_everything(walker.scene, 2)
    # The second try finds the new entries' statistics in memory.
    grown = [
        f"{step} as the {role}"
        for step, role, count in before
        if all(count_queries(walker, step, role) > count for _ in range(2))
    ]
    assert not grown, "\n".join(grown)
