from collections.abc import Collection, Iterator

from django.db import transaction

from yakugo.messages import Progress
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.termlists.attachments import glossary_in, training_in
from yakugo_platform.termlists.models import BULKY_FIELDS, Draft


def _describe(ids: Collection[int]) -> Iterator[Subject]:
    drafts = Draft.objects.filter(pk__in=ids).defer(*BULKY_FIELDS)
    for draft in drafts.select_related("test_set__track__task", "test_set__phase"):
        test_set = draft.test_set
        yield Subject(draft.pk, str(test_set), draft.get_absolute_url(), test_set.track.task)


@job("propose_terms", Queue.ANALYSIS, describe=_describe)
def propose_terms(draft_id: int, progress: Progress) -> None:
    waiting = Draft.objects.filter(pk=draft_id, proposals__isnull=True)
    if not (draft := waiting.first()):
        return
    sources, references = zip(*draft.sentences, strict=True)
    files = list(draft.attachments.all())
    glossary = glossary_in(files, draft.languages)
    lists = glossary.match_all(sources, references) if glossary else []
    doubt = glossary.doubt(sources, references, sum(map(len, lists))) if glossary else None
    if draft.method == Draft.Method.PROPOSE:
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
        waiting.update(proposals=proposals, notice=doubt and doubt.to_json())
        draft.attachments.all().delete()
