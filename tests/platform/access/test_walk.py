import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.platform.access import rules
from tests.platform.access.audiences import (
    APPLICANT,
    OPERATOR,
    ORGANISER,
    OUTSIDERS,
    PARTICIPANT,
    PHASES,
    RIVAL,
    STRANGER,
    VISITOR,
    Stage,
    organisers,
    organisers_until_frozen,
)
from tests.platform.access.rules import RULES
from tests.platform.access.scene import (
    RATINGS,
    new_account,
    new_campaign,
    new_entry,
    new_task,
    new_team,
)
from tests.platform.access.steps import Step, get, post
from tests.platform.human.rated import imported
from tests.platform.world import SENTENCES
from yakugo_platform.api import api

OPEN = Stage("open")
ABOUT_RESULTS = [
    (step, audience)
    for step, audience in RULES
    if step.names & {"task", "entry", "withdrawn", "link"}
    and audience not in (organisers, organisers_until_frozen)
]


def walk(walker, stage, roles, chosen=RULES):
    walker.scene.enter(stage)
    faults = [
        fault
        for step, audience in chosen
        for role in roles
        for fault in walker.faults(step, audience, role, stage)
    ]
    assert not faults, "\n".join(faults)


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def route_of(walker, step):
    return resolve(step.filled(walker.scene.names)[0].partition("?")[0]).route


def test_every_address_and_every_operation_of_the_api_has_a_rule(walker):
    ruled = {(step.method, route_of(walker, step)) for step, _ in RULES}
    assert set(routes(get_resolver().url_patterns)) == {route for _, route in ruled}
    operations = {
        (method.upper(), path[1:].replace("{id}", "{int:id}").replace("{", "<").replace("}", ">"))
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    }
    assert operations and not operations - ruled


@pytest.mark.parametrize("phase", PHASES)
def test_each_person_gets_what_is_theirs_and_no_more(walker, phase):
    walk(walker, Stage(phase), OUTSIDERS)


@pytest.mark.parametrize("phase", ["open", "frozen"])
def test_the_organiser_is_let_in_until_the_results_are_frozen(walker, phase):
    walk(walker, Stage(phase), [ORGANISER])


def test_a_team_that_waits_for_approval_gets_no_data(walker):
    walk(walker, OPEN, [APPLICANT], ABOUT_RESULTS)


def test_the_operator_is_let_in_where_nobody_else_is(walker):
    walk(walker, OPEN, [OPERATOR], [rule for rule in RULES if OPERATOR in rule[1](OPEN)])


@pytest.mark.parametrize("board", ["anonymous", "hidden", "blind"])
@pytest.mark.parametrize("phase", ["open", "released"])
def test_hidden_stays_hidden(walker, phase, board):
    walk(walker, Stage(phase, board), [VISITOR, RIVAL, PARTICIPANT], ABOUT_RESULTS)


def test_every_marker_is_found_where_it_belongs(walker):
    walker.scene.enter(OPEN)
    seen = set()
    for role, *addresses in [
        (RIVAL, rules.TASK + "/team/", rules.TRACK + "/", "/submissions/{rival_entry}/?show=all"),
        (PARTICIPANT, rules.TASK + "/team/", "/accounts/", "/submissions/{withdrawn}/"),
        (PARTICIPANT, "/doubts/{guess}/"),
        (ORGANISER, rules.ENTRY + "/?show=all", rules.CAMPAIGN + "/", rules.HUMAN + "/"),
    ]:
        for step in get(*addresses):
            seen |= walker.secrets_in(walker.take(step, role))
    assert seen == set(walker.scene.secrets)


def test_a_method_without_a_rule_changes_nothing_and_shows_nothing_more(walker):
    stage = Stage("open", "blind")
    walker.scene.enter(stage)
    ruled = {(step.method, route_of(walker, step)) for step, _ in RULES}
    examples = {route_of(walker, step): step for step, _ in RULES}
    for route, example in examples.items():
        for method in {"GET", "POST"} - {method for method, other in ruled if other == route}:
            step = Step(method, example.address, {}, False)
            for role in (PARTICIPANT, ORGANISER) if method == "GET" else (PARTICIPANT,):
                outcome = walker.take(step, role)
                assert not outcome.changes, (str(step), role)
                assert not walker.leaks(outcome, step, role, stage), (str(step), role)


def test_another_organiser_reaches_no_row_through_their_own_task(walker):
    scene, stage = walker.scene, Stage("open", "hidden")
    scene.enter(stage)
    stranger, entrant = scene.accounts[STRANGER], new_account("entrant")
    desk, test_set = new_task(stranger, "nara", SENTENCES)
    team = new_team(desk, entrant, "Asuka")
    new_entry(entrant, test_set, "asuka", 4)
    own = {
        "task": "nara",
        "own_team": team.pk,
        "own_campaign": new_campaign(desk, test_set, "Nara")[0].pk,
        "own_ranking": imported(stranger, test_set, RATINGS).pk,
    }
    nested = [
        *get(rules.HUMAN + "/rankings/{own_ranking}/files/{file}/"),
        *post(rules.TASK + "/campaigns/{own_campaign}/decide/", decision="revoke {annotator}"),
        *post(rules.DESK + "/teams/{own_team}/", form="approval", scope="some", tracks="{track}"),
    ]
    rows = {name for name, value in scene.names.items() if isinstance(value, int)} - {"number"}
    steps = [step for step, _ in RULES if "task" in step.names and step.names & rows]
    for step in steps + nested:
        outcome = walker.take(step, STRANGER, **own)
        assert not outcome.changes, str(step)
        assert not walker.leaks(outcome, step, STRANGER, stage), str(step)
        if any(f"/{{{row}}}/" in step.address for row in rows):
            assert outcome.status in (403, 404), str(step)
