"""A task that has one of everything, with a marker in each thing that is not for everyone.

The sentences are model-written, and the ratings made up.
"""

import re
from dataclasses import dataclass
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from tests.platform.access import audiences as who
from tests.platform.annotation.campaigns import rate_batch
from tests.platform.estimation.rows import estimator_rows
from tests.platform.human.rated import imported, published, ratings_text
from tests.platform.revising.writing import new_writer, write
from tests.platform.termlists.drafts import glossary_draft
from tests.platform.world import SENTENCES, change, run_jobs, scored_entry
from yakugo.formats.files import File
from yakugo_platform.access import Viewer
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.tokens import issue_token
from yakugo_platform.annotation.campaigns import invite
from yakugo_platform.annotation.designing import Design, start_campaign
from yakugo_platform.baselines.runs import cancel_run, start_runs
from yakugo_platform.human.correlations.score_tables import import_table, set_published
from yakugo_platform.human.rankings.jobs import rank_evaluation
from yakugo_platform.human.rankings.sources import adopt_campaigns
from yakugo_platform.jobs.models import Job
from yakugo_platform.organising.admitting import approve_team
from yakugo_platform.organising.setting_up import add_track, create_task
from yakugo_platform.organising.test_data import set_texts
from yakugo_platform.participating.entries import describe, withdraw
from yakugo_platform.participating.joining import accept_licence, form_team, join_team
from yakugo_platform.participating.reset_links import issue_reset_link
from yakugo_platform.participating.uploading import keep_checked
from yakugo_platform.release.jobs import archive_version
from yakugo_platform.revising.references.accepting import Review
from yakugo_platform.tasks.models import Task, TestSet, Texts

PASSWORD = "seven-old-bridges"
MODEL = "some-model"
MARKED = Texts(
    sources=[f"{line} sourcemark" for line in SENTENCES.sources],
    references=[[f"{line} referencemark" for line in SENTENCES.references[0]]],
    terms=[*SENTENCES.terms[:2], ["termmark"]],
)
OUTPUT = "Kinkaku-ji was built.\nThe Kamo River flows.\nThere are stones.\n"
RATINGS = ratings_text({"arashisystem": 80, "katsurasystem": 60}, ["importedmark"])
TABLE = "system,human,bleu\nA,70,30\nB,60,20\nC,50,25\n"


@dataclass
class Scene:
    test_set: TestSet
    accounts: dict
    names: dict
    """What the rules' `{names}` stand for."""
    secrets: dict
    """Each marker's pattern, with its audience."""

    def __post_init__(self):
        self.headers = {role: credentials(account) for role, account in self.accounts.items()}

    def enter(self, stage):
        now, day = timezone.now(), timedelta(days=1)
        self.test_set.track.task.phases.filter(slug="main").update(
            opens=now - 2 * day if stage.has_reached("open") else now + day,
            closes=now - day if stage.has_reached("closed") else now + 2 * day,
            leaderboard=stage.board,
            released_at=now if stage.has_reached("released") else None,
        )
        task = Task.objects.get(pk=self.test_set.track.task_id)
        change(task, frozen_at=now if stage.has_reached("frozen") else None)
        # Making a real one takes seconds, and has tests of its own.
        task.archives.create(version=archive_version(task), size=0)


def credentials(account):
    client = Client()
    client.force_login(account)
    return {
        "Cookie": f"sessionid={client.cookies['sessionid'].value}",
        "Authorization": f"Bearer {issue_token(account, 'Walk')}",
    }


def new_account(name, **rights):
    return User.objects.create_user(name, f"{name}@example.org", PASSWORD, **rights)


def new_team(desk, account, name):
    team = form_team(Viewer(account, desk.task), name)
    accept_licence(Viewer(account, desk.task))
    approve_team(desk, team)
    return team


def new_entry(account, test_set, name, words=6):
    """The first words of each reference. Like them, it lacks the marked term."""
    lines = [" ".join([*line.split()[:words], f"{name}output"]) for line in SENTENCES.references[0]]
    entry = scored_entry(account, test_set, lines)
    describe(Viewer(account, test_set.track.task), entry, f"{name}system", f"{name}method", "")
    return entry


def new_campaign(desk, test_set, name):
    design = Design(test_set, list(test_set.submissions.valid()), test_set.length, seed=0)
    campaign = start_campaign(desk, name, design)
    annotators = invite(desk, campaign, ["holdermark", "colleaguemark"])
    rate_batch(annotators[0], screens=1)
    adopt_campaigns(desk.task)
    rank_evaluation.enqueue(campaign.evaluation.pk)
    run_jobs()
    return campaign, annotators


def new_table(desk, name):
    return import_table(desk, name, File("table.csv", TABLE.encode()), "human")


def new_run(desk, test_set):
    start_runs(desk, test_set, ["plain"], [MODEL])
    run = test_set.baseline_runs.latest("pk")
    cancel_run(desk, run)
    return run


def failed_job(subject_id):
    job = rank_evaluation.enqueue(subject_id)
    change(job, status=Job.Status.FAILED, finished_at=timezone.now())
    return job


def new_task(organiser, slug, texts):
    desk = Viewer(organiser, create_task(organiser, slug, title=slug.title(), licence="Be fair."))
    return desk, set_texts(add_track(desk, "ja", "en"), desk.task.phases.get(), texts, organiser)


def build_scene():
    accounts = {role: new_account(role) for role in who.MEMBERS}
    accounts |= {
        role: new_account(role, may_create_tasks=True) for role in ("organiser", "stranger")
    }
    accounts[who.OPERATOR] = new_account(who.OPERATOR, is_superuser=True)
    organiser, participant, rival = map(accounts.get, (who.ORGANISER, who.PARTICIPANT, who.RIVAL))
    desk, test_set = new_task(organiser, "kyoto", MARKED)
    task, colleague = desk.task, new_account("colleague")
    task.organisers.add(colleague)
    spare = task.phases.create(slug="spare", opens=timezone.now() + timedelta(days=9))
    set_texts(add_track(desk, "ja", "en", "spare"), spare, SENTENCES, organiser)

    team, rival_team = (
        new_team(desk, participant, "arashiteam"),
        new_team(desk, rival, "katsurateam"),
    )
    waiting = form_team(Viewer(accounts[who.APPLICANT], task), "Daigo")
    member, newcomer = new_account("matemark"), new_account("newcomer")
    join_team(member, team.invitation_code)
    join_team(newcomer, waiting.invitation_code)
    issue_token(participant, "tokenmark")
    forward = new_entry(participant, test_set, "arashi", 8)
    change(forward, for_human_evaluation=True)
    withdrawn = new_entry(participant, test_set, "withdrawn", 5)
    withdraw(Viewer(participant, task), withdrawn)
    entry, rival_entry = (
        new_entry(participant, test_set, "arashi", 8),
        new_entry(rival, test_set, "katsura", 7),
    )

    campaign, (holder, other_holder) = new_campaign(desk, test_set, "draftrankingmark")
    ranking = published(organiser, imported(organiser, test_set, RATINGS))
    glossary_draft(desk, test_set)
    writer = new_writer(organiser, test_set)
    write(writer, {2: "The Kamo River runs. referencemark"})
    table = new_table(desk, "Last year")
    set_published(desk, table, True)
    names = {
        "task": task.slug,
        "empty_task": create_task(organiser, "empty", title="Empty").slug,
        "number": 1,
        "model": MODEL,
        "protocol": campaign.protocol,
        "link": holder.token,
        "writer_link": writer.token,
        "seal": Review(writer.campaign).seal,
        "invitation": waiting.invitation_code,
        "reset_key": issue_reset_link(organiser, newcomer).split("/")[-2],
        "member_name": member.username,
    }
    rows = {
        "track": test_set.track,
        "test_set": test_set,
        "colleague": colleague,
        "team": team,
        "member": member.memberships.get(),
        "token": participant.tokens.get(),
        "entry": entry,
        "rival_entry": rival_entry,
        "withdrawn": withdrawn,
        "checked": keep_checked(
            Viewer(participant, task), test_set, File("output.txt", OUTPUT.encode()), "utf-8"
        ),
        "forward": forward,
        "run": new_run(desk, test_set),
        "job": failed_job(ranking.pk),
        "campaign": campaign,
        "annotator": holder,
        "writing": writer.campaign,
        "ranking": ranking,
        "file": ranking.files.get(),
        "draft_ranking": campaign.evaluation,
        "spare_ranking": imported(organiser, test_set, RATINGS),
        "table": table,
        "draft_table": new_table(desk, "drafttablemark"),
    }
    run_jobs()
    rows |= estimator_rows(organiser, team, test_set)
    rating = who.only(who.ANNOTATOR)
    secrets = {
        "sourcemark": who.either(who.source_readers, rating),
        "termmark": who.source_readers,
        "referencemark": who.either(who.reference_readers, rating),
        "withdrawn(system|method|output)": who.insiders(who.PARTICIPANT),
        _figures(withdrawn): who.either(who.organisers, _own_scores),
        "matemark|participant@": who.insiders(who.PARTICIPANT),
        "guessmark": who.only(who.PARTICIPANT),
        "tokenmark": who.only(who.PARTICIPANT),
        f"holdermark|{holder.token}": who.either(who.organisers, rating),
        f"colleaguemark|{other_holder.token}|importedmark": who.organisers,
        "draftrankingmark|drafttablemark": who.organisers,
        **_secrets_of(who.PARTICIPANT, "arashi", entry, team),
        **_secrets_of(who.RIVAL, "katsura", rival_entry, rival_team),
    }
    return Scene(test_set, accounts, names | {key: row.pk for key, row in rows.items()}, secrets)


_own_scores = who.only(who.PARTICIPANT, boards=["public", "anonymous", "hidden"])


def _secrets_of(role, name, entry, team):
    return {
        f"{name}(team|system|method)": who.name_readers(role),
        f"{name}output": who.either(who.output_readers(role), who.only(who.ANNOTATOR)),
        _figures(entry): who.score_readers(role),
        team.invitation_code: who.insiders(role),
    }


def _figures(entry):
    """Its scores, rounded as on a page or in full, but not as part of a time or a longer number."""
    scores = [entry.scores[key] for key in ("exact_bleu", "bleu", "chrf")]
    forms = [re.escape(form) for score in scores for form in (f"{score:.2f}", str(score)[:8])]
    return "|".join(rf"{form}(?<!\d{form})(?<!\d:{form})" for form in forms)
