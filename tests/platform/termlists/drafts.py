"""Drafts of the three-sentence task, and simulated editors and checkers."""

from tests.platform.annotation.campaigns import new_annotator, rate_batch
from tests.platform.world import run_jobs
from yakugo.formats.files import File
from yakugo_platform.tasks.models import Texts
from yakugo_platform.termlists.drafting import start_draft

GLOSSARY = File(
    "glossary.csv",
    "金閣寺,Kinkaku-ji\n足利義満,Ashikaga Yoshimitsu\n京都,Kyoto\n庭,garden\n".encode(),
)


def glossary_draft(viewer, test_set, glossary=GLOSSARY):
    draft = start_draft(viewer, test_set, "glossary", glossary)
    run_jobs()
    draft.refresh_from_db()
    return draft


def work(viewer, campaign, name, answer, screens=None):
    annotator = new_annotator(viewer.account, campaign, name)
    rate_batch(annotator, answer, screens)
    return annotator


def accept_all(item):
    return [pair | {"kept": True} for pair in item.content["pairs"]]


def scores(**by_term):
    return lambda item: by_term.get(item.content["text"], 90)


def stored(test_set):
    return Texts.objects.get(pk=test_set.pk)


def terms_of(test_set):
    return [sorted(terms) for terms in stored(test_set).terms]
