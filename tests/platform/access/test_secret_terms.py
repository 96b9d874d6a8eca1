"""Where the scored terms are secret, what others see must not depend on them at all."""

import re

import pytest

from tests.platform.access.audiences import ANNOTATOR, ORGANISER, PARTICIPANT, VISITOR, Stage
from tests.platform.access.rules import API, COMPARE, ENTRY, RULES, TRACK
from tests.platform.access.steps import get
from tests.platform.world import run_jobs
from yakugo_platform.submissions.jobs import score_again
from yakugo_platform.tasks.downloads import GLOSSARIES, LISTS, PAIRS, SCORED
from yakugo_platform.tasks.models import TestSet, Texts, Track

OPEN, MARK = Stage("open"), "secretmark"
GLOSSARY = {"lists": [[["金閣寺", "Kinkaku-ji"], ["石", "givenmark"]]], "of_line": None}
NOTHING = {"terms": [[], [], []], "term_pairs": None, "glossary": None}
SECRET_BY = {
    "proper": {"glossary": GLOSSARY},
    "other": {"given": NOTHING | {"terms": [["erected"], [], ["givenmark"]]}},
    "noterm": {"glossary": GLOSSARY, "given": NOTHING},
}
# Met, missed and nearly missed by the entries, in other sentences and numbers each time.
SCORED_TERMS = (
    [["Kinkaku-ji"], [MARK, "Kamo-River", "city"], []],
    [[], ["Kamo River"], [f"{MARK}s", "arashioutput"]],
)
FILES = [start + name for start in ("", SCORED) for name in (LISTS, PAIRS, *GLOSSARIES)]
OWN_PAIR = TRACK + "/compare/?a={entry}&b={forward}&view="
STEPS = get(
    *(f"{start}{TRACK}/data/{name}" for start in ("", API) for name in FILES),
    *(f"{ENTRY}/?{query}" for query in ("show=all", "show=near", "term=city")),
    *(OWN_PAIR + view for view in ("terms", "sentences&show=all", "sentences&show=neither")),
    COMPARE + "scores&metric=chrf",
)
# What differs between any two answers, and the signature's digest.
NOISE = re.compile(
    r"""(?:csrf\w*|nonce)\W+(?:value=")?[\w+/-]{16,}|data:\w{8}|\d\d:\d\d:[\d.]+"""
    # PostgreSQL does not give a new row's id back on a rollback.
    r'|/(?:checks|doubts|submissions)/\d+|{"id": \d+, "(?:status|url)"|Content-Length: \d+',
    re.I,
)


def store(scene, condition, terms):
    """Under metrics that need no terms, so that not even a score may differ."""
    Track.objects.filter(pk=scene.test_set.track_id).update(
        condition=condition, metrics=["bleu", "chrf"], official_metric="bleu"
    )
    pairs = [[{"ja": "語", "en": term} for term in each] for each in terms]
    Texts.objects.filter(pk=scene.test_set.pk).update(
        terms=terms, term_pairs=pairs, **SECRET_BY[condition]
    )
    test_set = TestSet.objects.get(pk=scene.test_set.pk)
    score_again(test_set)
    run_jobs("scoring")


def answers(walker):
    asked = [(step, PARTICIPANT) for step in STEPS] + [
        (step, role)
        for step, audience in RULES
        for role in audience(OPEN) & {PARTICIPANT, ANNOTATOR if "link" in step.names else VISITOR}
        if step.names & {"task", "entry", "rival_entry", "checked", "link"}
        and (not step.is_action or step.address.endswith("/submissions"))
        and (role != VISITOR or "leaderboard" in step.address)
    ]
    return {f"{step} as the {role}": walker.take(step, role).text for step, role in asked}


@pytest.mark.parametrize("condition", SECRET_BY)
def test_no_answer_depends_on_the_scored_terms_before_the_release(walker, condition):
    walker.scene.enter(OPEN)
    seen = []
    for terms in SCORED_TERMS:
        store(walker.scene, condition, terms)
        seen.append(answers(walker))
    first, second = ({name: NOISE.sub("", text) for name, text in each.items()} for each in seen)
    assert [name for name, text in first.items() if MARK in text] == []
    assert [name for name, text in first.items() if text != second[name]] == []
    assert any("givenmark" in text for text in first.values()) == (condition != "noterm")

    showing = get(f"{TRACK}/data/{SCORED}{LISTS}", f"{ENTRY}/", f"{ENTRY}/misses.csv")
    assert all(MARK in walker.take(step, ORGANISER).text for step in showing)
    walker.scene.enter(Stage("released"))
    assert all(MARK in walker.take(step, VISITOR).text for step in showing)
