"""Who is let in at every address of the site. A new address needs a line here."""

from tests.platform.access import audiences as who
from tests.platform.access.audiences import (
    ANNOTATOR,
    APPROVED,
    MEMBERS,
    OPERATOR,
    ORGANISER,
    PARTICIPANT,
    SIGNED_IN,
    STRANGER,
    VISITOR,
    either,
    only,
)
from tests.platform.access.scene import OUTPUT, PASSWORD, RATINGS, TABLE
from tests.platform.access.steps import Attached, ask, delete, get, patch, post, under

TASK = "/tasks/{task}"
TRACK = TASK + "/tracks/ja-en"
DESK = TASK + "/organise"
HUMAN = TASK + "/human"
CAMPAIGN = TASK + "/campaigns/{campaign}"
ENTRY = "/submissions/{entry}"
API = "/api/v1"
COMPARE = TRACK + "/compare/?a={entry}&b={rival_entry}&view="
NEW_PASSWORD = "eight-more-bridges"
FILE = Attached(OUTPUT)

# fmt: off
ACCOUNTS = [
    (who.anyone,
        get("/", API + "/docs", API + "/openapi.json", API + "/tasks"),
        get("/invitations/{invitation}/", "/health/", "/language/"),
        ask("/language/", language="ja"),
        under("/accounts",
            get("/login/", "/signup/", "/logout/", "/inactive/", "/confirm-email/"),
            get("/confirm-email/guess/", "/password/reset/", "/password/reset/done/"),
            get("/password/reset/key/done/", "/password/reset/key/1-guess/"),
            get("/password/link/{reset_key}/"), ask("/logout/"),
            post("/password/link/{reset_key}/", password1=NEW_PASSWORD, password2=NEW_PASSWORD))),
    (only(VISITOR, ANNOTATOR),
        post("/accounts/login/", login="newcomer", password=PASSWORD),
        post("/accounts/signup/", username="new", email="new@example.org", password1=PASSWORD)),
    (only(*SIGNED_IN),
        get(API + "/me", API + "/tokens"), post(API + "/tokens", name="Laptop"),
        under("/accounts",
            get("/", "/email/", "/reauthenticate/", "/password/change/", "/password/set/"),
            post("/", name="Laptop"), post("/email/", email="new@example.org"),
            ask("/reauthenticate/", password=PASSWORD),
            post("/password/change/", oldpassword=PASSWORD, password1=NEW_PASSWORD,
                password2=NEW_PASSWORD))),
    (only(PARTICIPANT), post("/accounts/tokens/{token}/revoke/"), delete(API + "/tokens/{token}")),
    (only(ORGANISER, STRANGER), get("/new-task/"), post("/new-task/", slug="new", title="New")),
    (only(OPERATOR),
        get("/accounts/password/link/"), post("/accounts/password/link/", account="newcomer"),
        get("/queues/"), post("/queues/retry/"), post("/queues/retry/{job}/"),
        post("/queues/dismiss/{job}/")),
    (who.nobody,
        get(API + "/", "/invitations/guess/", "/accounts/password/link/guess/"),
        post("/invitations/guess/"), post(API + "/invitations/guess"),
        under("/accounts",
            post("/confirm-email/guess/"), post("/login/code/confirm/", code="guess"),
            post("/reauthenticate/code/"), post("/reauthenticate/code/confirm/", code="guess"),
            post("/password/reset/", email="participant@example.org"),
            post("/password/set/", password1=NEW_PASSWORD, password2=NEW_PASSWORD),
            post("/password/reset/key/1-guess/", password1=NEW_PASSWORD, password2=NEW_PASSWORD))),
]

TEAMS = [
    (who.anyone, get(TASK + "/team/")),
    (only(PARTICIPANT, before="frozen"), post(TASK + "/team/", team="{team}", name="Kurama")),
    (only(ORGANISER, STRANGER, before="frozen"),
        post(TASK + "/team/", name="Kurama"), post(API + TASK + "/team", name="Kurama")),
    (only(*MEMBERS, before="frozen"), patch(API + TASK + "/team", name="Kurama")),
    # Who is in a team is no result, so it never freezes.
    (only(ORGANISER, STRANGER),
        post("/invitations/{invitation}/"), post(API + "/invitations/{invitation}")),
    (only(*MEMBERS),
        under(TASK + "/team", post("/invitation/"), ask("/licence/"), post("/leave/")),
        under(API + TASK + "/team", get(""), post("/invitation"), ask("/licence"))),
    (only(PARTICIPANT),
        post(TASK + "/team/members/{member}/remove/"),
        delete(API + TASK + "/team/members/{member_name}")),
]

ENTRIES = [
    (who.anyone,
        get(TASK + "/", TASK + "/leaderboard/", TRACK + "/", TRACK + "/compare/"),
        get(API + TASK, API + TRACK)),
    (who.source_readers,
        under(TRACK + "/data", get("/source.txt", "/terms.dic")),
        under(API + TRACK + "/data", get("/source.txt", "/terms.dic"))),
    (who.reference_readers,
        get(TRACK + "/data/reference.txt", API + TRACK + "/data/reference.txt")),
    (who.entrants,
        get(TRACK + "/upload/"), ask(TRACK + "/upload/", file=FILE, check="on"),
        ask(API + TRACK + "/check", file=FILE)),
    (only(*APPROVED, since="open", before="closed"),
        post(TRACK + "/upload/", file=FILE), post(API + TRACK + "/submissions", file=FILE)),
    (only(PARTICIPANT, since="open"), under("/checks/{checked}", get("/", "/misses.csv"))),
    (only(PARTICIPANT, since="open", before="closed"),
        post("/checks/{checked}/", name="Checked", anyway="")),
    (lambda stage: who.output_readers(PARTICIPANT)(stage) & who.source_readers(stage),
        get(ENTRY + "/misses.csv")),
    (who.entrants,
        get(TASK + "/upload/"), ask(TASK + "/upload/", files=FILE),
        ask(API + TASK + "/uploads/match", files=FILE)),
    (only(*APPROVED, since="open", before="closed"),
        post(TASK + "/upload/", files=FILE, upload="", **{"track:output.txt": "ja-en"}),
        post(API + TASK + "/uploads", files=FILE, tracks="ja-en", anyway="true")),
    (who.anyone, get(TASK + "/summary/")),
    (who.board_readers,
        under(TASK + "/summary", get(".csv", ".json", ".tex", ".svg")),
        get(API + TASK + "/summary")),
    (who.organisers, get(TASK + "/summary/layout/")),
    (who.organisers_until_frozen,
        post(TASK + "/summary/layout/", metrics="bleu",
            **{"name-0": "All", "tracks-0": "ja-en", "order_by": "0", "weight-bleu": "1"})),
    (only(*MEMBERS, ORGANISER), get(TASK + "/submissions/", API + TASK + "/submissions")),
    (who.board_readers,
        under(TRACK + "/leaderboard", get(".csv", ".json", ".tex", ".svg")),
        get(API + TRACK + "/leaderboard")),
    (who.name_readers(PARTICIPANT), get(ENTRY + "/?show=all")),
    (either(who.organisers, only(*who.EVERYONE, boards=["public"])),
        under(COMPARE, get("scores", "terms", "sentences&against=reference", "ngrams"))),
    (who.output_readers(PARTICIPANT), get(ENTRY + "/original/", ENTRY + "/lines/")),
    (lambda stage: who.output_readers(PARTICIPANT)(stage) & set(SIGNED_IN),
        get(API + ENTRY + "/file")),
    (who.insiders(PARTICIPANT),
        get(ENTRY + "/describe/", API + ENTRY),
        under("/submissions/{withdrawn}", get("/", "/lines/")),
        get(TRACK + "/compare/?a={entry}&b={withdrawn}&view=sentences&against=reference")),
    (only(PARTICIPANT, ORGANISER, before="frozen"),
        post(ENTRY + "/describe/", name="Big"), patch(API + ENTRY, name="Big"),
        post(ENTRY + "/decide/", decision="evaluate"),
        post(API + ENTRY + "/human-evaluation"),
        delete(API + "/submissions/{forward}/human-evaluation")),
    (either(only(PARTICIPANT, before="closed"), who.organisers_until_frozen),
        post(ENTRY + "/decide/", decision="primary"), post(API + ENTRY + "/primary"),
        post(ENTRY + "/decide/", decision="withdraw"), post(API + ENTRY + "/withdraw")),
    (who.organisers_until_frozen,
        post(ENTRY + "/decide/", decision="disqualify", reason="Late"),
        post("/submissions/{withdrawn}/decide/", decision="reinstate")),
]

ORGANISING = [
    (who.organisers,
        post("/tasks/{empty_task}/organise/delete/"),
        under(DESK,
            get("/", "/edit/", "/log/", "/tracks/", "/new-track/", "/tracks/ja-en/"),
            get("/tracks/ja-en/data/main/", "/tracks/ja-en/sentences/"),
            get("/tracks/ja-en/metrics/", "/tracks/ja-en/metrics/segments.jsonl"),
            get("/tracks/ja-en/sentences/{number}/", "/phases/", "/new-phase/", "/phases/main/"),
            get("/teams/", "/teams.csv", "/teams/{team}/", "/baselines/", "/release/"),
            post("/", username="rival"), post("/edit/", title="Kyoto again"),
            post("/organisers/{colleague}/remove/"),
            ask("/tracks/ja-en/data/main/", source=FILE),
            post("/members/{member}/reset-link/"), post("/members/{member}/remove/"),
            ask("/baselines/{run}/cancel/"))),
    (who.organisers_until_frozen,
        under(DESK,
            post("/new-track/", source_language="de", target_language="en"),
            post("/tracks/ja-en/", whole_words="on"),
            post("/tracks/ja-en/metrics/", name="Kiwi", file=Attached("katsurateam\t0.5\n" * 3)),
            ask("/tracks/ja-en/metrics/retry/"),
            ask("/tracks/ja-en/metrics/delete/", metric="Kiwi"),
            post("/tracks/spare/delete/"), post("/tracks/spare/delete-data/"),
            post("/tracks/ja-en/sentences/{number}/", source="川", reference_1="A river"),
            post("/new-phase/", slug="final", time_zone="UTC", leaderboard="blind"),
            post("/phases/main/", slug="test", time_zone="UTC", leaderboard="blind"),
            post("/phases/spare/delete/"),
            post("/teams/{team}/", form="approval", scope="some", tracks="{track}"),
            post("/teams/{team}/decide/", decision="decline"),
            post("/baselines/", test_set="{test_set}", systems="plain", model_names="{model}",
                beam="2"),
            post("/baselines/{run}/retry/"), post("/baselines/{run}/delete/"),
            post("/release/act/", action="freeze"))),
    (only(ORGANISER, since="frozen"),
        post(DESK + "/release/act/", action="archive"),
        get(DESK + "/release/archive.zip"), post(DESK + "/release/act/", action="unfreeze")),
    (only(ORGANISER, since="frozen", before="released"),
        post(DESK + "/release/act/", action="release", phase="main", confirmed="on")),
]

TERM_LISTS = [
    (who.organisers,
        under(TASK + "/term-lists",
            get("/", "/ja-en/", "/ja-en/draft/terms.dic", "/ja-en/sentences/{number}/"))),
    (who.organisers_until_frozen,
        under(TASK + "/term-lists",
            post("/spare/", method="propose"), post("/ja-en/act/", action="edit"),
            post("/ja-en/act/", action="check", checkers="2", threshold="50"),
            post("/ja-en/act/", action="publish"),
            post("/ja-en/sentences/{number}/", source="建てた", target="erected"))),
]

REVISING = [
    (only(*APPROVED, ORGANISER),
        under(TASK + "/try",
            get("/"), ask("/ja-en/steps/", action="start", source="川", terms="river"),
            ask("/ja-en/terms/", terms=[["hall"]], text="A hall"))),
    (only(ANNOTATOR, before="frozen"),
        ask("/annotate/{writer_link}/steps/", action="start", line="2")),
    (who.nobody, ask("/annotate/{link}/steps/", action="start", line="1")),
    (who.organisers, under(TASK + "/references", get("/", "/new/ja-en/", "/{writing}/"))),
    (who.organisers_until_frozen,
        under(TASK + "/references",
            post("/new/ja-en/", name="Mending", lines="1", reference="0"),
            post("/{writing}/", all="{seal}"))),
]

HUMAN_EVALUATION = [
    # Everyone else tries these with a guess in place of the link.
    (only(ANNOTATOR, before="frozen"),
        under("/annotate/{link}",
            get("/", "/{number}/"), ask("/"), ask("/terms/", terms=[["hall"]], text="A hall"),
            post("/answers/", batch=1, screen=1, answers=[50], stamp="walk"))),
    (who.anyone, under(HUMAN, get("/", "/correlations/", "/tables/{table}/"))),
    (who.board_readers,
        under(HUMAN + "/rankings/{ranking}", get("/", "/ranking.csv", "/ranking.json")),
        get(HUMAN + "/rankings/{ranking}/ranking.tex")),
    (lambda stage: who.board_readers(stage) & who.reference_readers(stage),
        under(HUMAN + "/rankings/{ranking}",
            get("/errors/", "/errors.csv", "/terms/", "/terms.csv"),
            get("/edits/", "/grades.csv", "/grades.svg", "/edited-terms.csv"))),
    (who.anyone,
        under(HUMAN + "/correlations/?ranking={ranking}&",
            get("file=points.csv", "file=correlations.json", "plot=bleu")),
        get(HUMAN + "/correlations/?ranking={draft_ranking}", API + TASK + "/correlations")),
    (who.organisers, get(HUMAN + "/correlations/?ranking={ranking}&file=translations.csv")),
    (who.organisers,
        get(TASK + "/campaigns/", TASK + "/campaigns/new/", CAMPAIGN + "/", CAMPAIGN + "/links/"),
        under(HUMAN,
            get("/import/", "/tables/import/", "/campaigns/{campaign}/"),
            get("/rankings/{draft_ranking}/", "/rankings/{draft_ranking}/ranking.csv"),
            get("/tables/{draft_table}/", "/tables/{table}/original/")),
        under(HUMAN + "/rankings/{ranking}",
            get("/ratings-yakugo.csv", "/files/{file}/", "/annotators/", "/settings/"),
            get("/review/", "/review.csv", "/ratings-mqm.tsv", "/ratings-pearmut.jsonl"),
            post("/review/tag/", segment="1", cause="mistranslation"))),
    (who.organisers_until_frozen,
        post(TASK + "/campaigns/new/", name="Again", submissions="{entry}", sentences="3",
            rates_reference="on", ratings_each="1", protocol="{protocol}", seed="1"),
        post(CAMPAIGN + "/", names="Third"), post(CAMPAIGN + "/decide/", decision="close"),
        post(CAMPAIGN + "/decide/", decision="revoke {annotator}"),
        under(HUMAN,
            post("/import/", test_set="{test_set}", name="More", method="appraise",
                ratings=Attached(RATINGS)),
            post("/rankings/{ranking}/settings/", name="Renamed", method="wmt21"),
            post("/rankings/{ranking}/publish/"), post("/rankings/{ranking}/unpublish/"),
            post("/rankings/{spare_ranking}/delete/"),
            post("/tables/import/", name="More", human_column="human", file=Attached(TABLE)),
            post("/tables/{draft_table}/publish/", publish="on"),
            post("/tables/{draft_table}/delete/"))),
]

ESTIMATOR = [
    (only(PARTICIPANT, since="open"), get("/doubts/{guess}/", API + "/doubts/{guess}")),
    (who.organisers,
        under(DESK + "/estimator",
            get("/", "/heads/{head}.zip"), post("/", evaluations="{ranking}", most="100"),
            post("/checks/", decision="off"), post("/campaigns/{opening}/", decision="cancel"),
            post("/heads/{head}/", decision="use"), post("/heads/{head}/", decision="delete"))),
    (who.organisers_until_frozen,
        post(DESK + "/estimator/campaigns/{opening}/", decision="retry"),
        post(TASK + "/campaigns/new/", name="Worst", submissions="{entry}", sentences="3",
            doubtful_first="on", ratings_each="1", protocol="{protocol}", seed="1")),
]
# fmt: on

RULES = [
    (step, audience)
    for audience, *groups in ACCOUNTS
    + TEAMS
    + ENTRIES
    + ORGANISING
    + TERM_LISTS
    + REVISING
    + HUMAN_EVALUATION
    + ESTIMATOR
    for group in groups
    for step in group
]
