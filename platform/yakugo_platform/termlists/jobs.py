from django.db import transaction

from yakugo.messages import Progress
from yakugo_platform.jobs.kinds import job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.termlists.attachments import glossary_in, training_in
from yakugo_platform.termlists.models import Draft


@job("propose_terms", Queue.ANALYSIS)
def propose_terms(draft_id: int, progress: Progress) -> None:
    waiting = Draft.objects.filter(pk=draft_id, proposals__isnull=True)
    if not (draft := waiting.first()):
        return
    sources, references = zip(*draft.sentences, strict=True)
    files = list(draft.attachments.all())
    glossary = glossary_in(files, draft.languages)
    if glossary and draft.method == Draft.Method.GLOSSARY:
        lists = glossary.match_all(sources, references)
    else:
        from yakugo.termlists.proposals import propose  # It loads SciPy and the taggers.

        lists = propose(
            sources,
            references,
            draft.languages,
            training=training_in(files, draft.languages),
            glossary=glossary,
            progress=progress,
        )
    proposals = [[{"source": t.source_span, "target": t.target_span} for t in ts] for ts in lists]
    with transaction.atomic():
        waiting.update(proposals=proposals)
        draft.attachments.all().delete()
