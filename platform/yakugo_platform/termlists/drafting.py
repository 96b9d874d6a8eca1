"""Starting a draft, and sending it to editors and to checkers."""

from collections.abc import Iterator, Sequence

from yakugo.formats.files import File
from yakugo.limits import check_file_size
from yakugo.messages import InputError, Message, naming
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.annotation import campaigns
from yakugo_platform.annotation.models import Campaign, Item
from yakugo_platform.annotation.progress import Completion
from yakugo_platform.annotation.registry import Screen
from yakugo_platform.organising.sentences import term_rows
from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.tasks.changes import Changes, record, update
from yakugo_platform.tasks.models import TestSet, Texts
from yakugo_platform.termlists.attachments import glossary_in, training_in
from yakugo_platform.termlists.jobs import propose_terms
from yakugo_platform.termlists.merging import drafted_sentence
from yakugo_platform.termlists.models import Attachment, Draft
from yakugo_platform.termlists.outcome import Outcome
from yakugo_platform.termlists.protocols import Checking, Editing

SENTENCES_PER_BATCH = 25
PAIRS_PER_BATCH = 100


def require_lists(texts: Texts) -> None:
    if texts.glossary:
        raise InputError(
            "This track's terms follow from its glossary. To change them, replace the glossary"
            " under “Tracks and data”."
        )


def start_draft(
    viewer: Viewer,
    test_set: TestSet,
    method: str = Draft.Method.PROPOSE,
    glossary: File | None = None,
    training: Sequence[File] = (),
    encoding: str = "utf-8",
) -> Draft:
    if method == Draft.Method.GLOSSARY and not glossary:
        raise InputError("Choose a glossary, or let Yakugo find the terms.")
    if method == Draft.Method.GLOSSARY and training:
        raise InputError("Parallel text helps only to find terms. Leave it out, or find terms.")
    files = [_attachment(Attachment.Role.TRAINING, file, encoding) for file in training]
    if glossary:
        files.append(_attachment(Attachment.Role.GLOSSARY, glossary, encoding))
    # So that a wrong file is refused on its form. Only the worker reads parallel text to its end.
    glossary_in(files, test_set.track.languages)
    next(training_in(files, test_set.track.languages), None)
    with viewer.organising():
        texts = Texts.objects.get(pk=test_set.pk)
        require_lists(texts)
        if Draft.objects.filter(test_set=test_set).exists():
            raise InputError("This track has a draft already. Discard it to start again.")
        draft = Draft.objects.create(
            test_set=test_set,
            method=method,
            sentences=[drafted_sentence(texts, index) for index in range(len(texts.terms))],
            base=[term_rows(test_set.track, texts, index) for index in range(len(texts.terms))],
        )
        for file in files:
            file.draft = draft
            file.save()
        propose_terms.enqueue(draft.pk)
        log(viewer, Message("Started a draft of the term lists of {track}.", track=str(test_set)))
    return draft


@organiser_action
def discard_draft(viewer: Viewer, draft: Draft) -> None:
    """Its campaigns are deleted, or closed if they have answers. Published lists stay."""
    propose_terms.cancel(draft.pk)
    for campaign in filter(None, (draft.editing, draft.checking)):
        if campaign.is_unanswered:
            campaigns.delete_campaign(viewer, campaign)
        elif not campaign.closed_at:
            campaigns.set_closed(viewer, campaign, True)
    Draft.objects.filter(pk=draft.pk).delete()
    track = str(draft.test_set)
    log(viewer, Message("Discarded the draft of the term lists of {track}.", track=track))


@organiser_action
def open_editing(viewer: Viewer, draft: Draft, name: str) -> Campaign:
    refresh(draft)
    check_editing(draft)
    screens = [
        [Item(sentence=index, content={"source": source, "target": target, "pairs": pairs})]
        for index, ((source, target), pairs) in enumerate(
            zip(draft.sentences, draft.proposals, strict=True)
        )
        if source and target
    ]
    batches = enumerate(_in_batches(screens, SENTENCES_PER_BATCH))
    draft.editing = campaign = campaigns.open_campaign(
        viewer, draft.test_set, name[:NAME_LENGTH], Editing.name, {}, batches
    )
    draft.save(update_fields=["editing"])
    return campaign


@organiser_action
def open_checking(
    viewer: Viewer, draft: Draft, name: str, checkers: int, threshold: int
) -> Campaign:
    """This closes the editing, so that the pairs stay as the checkers saw them."""
    refresh(draft)
    check_checking(outcome := Outcome(draft))
    if draft.editing and not draft.editing.closed_at:
        campaigns.set_closed(viewer, draft.editing, True)
    # Nobody takes two batches of one group, so each copy goes to another checker.
    batches = (
        batch
        for _ in range(checkers)
        for batch in enumerate(_in_batches(_checking_screens(outcome), PAIRS_PER_BATCH))
    )
    draft.checking = campaign = campaigns.open_campaign(
        viewer, draft.test_set, name[:NAME_LENGTH], Checking.name, {"checkers": checkers}, batches
    )
    draft.save(update_fields=["checking"])
    set_threshold(viewer, draft, threshold)
    return campaign


@organiser_action
def set_threshold(viewer: Viewer, draft: Draft, threshold: int) -> None:
    refresh(draft)
    if changes := update(draft, threshold=threshold):
        message = Message(
            "Set the threshold for the terms of {track} to {threshold}.",
            track=str(draft.test_set),
            threshold=threshold,
        )
        log(viewer, message, changes)


def check_editing(draft: Draft) -> None:
    if draft.editing or draft.checking:
        raise InputError("This draft has gone to editors or checkers already.")


def check_checking(outcome: Outcome) -> None:
    if outcome.draft.checking:
        raise InputError("This draft has gone to checkers already.")
    require_ended(outcome.draft.editing)
    if not outcome.pairs:
        raise InputError("The draft has no term pairs.")


def require_ended(campaign: Campaign | None) -> None:
    if campaign and not campaign.closed_at and Completion(campaign).to_do:
        raise InputError(
            "{campaign} is not finished. Wait for it, or close it to go on with what is done.",
            campaign=campaign.name,
        )


def refresh(draft: Draft) -> None:
    if not Draft.objects.filter(pk=draft.pk, proposals__isnull=False).exists():
        raise InputError("The proposals are not ready.")
    draft.refresh_from_db()


def log(viewer: Viewer, message: Message, changes: Changes | None = None) -> None:
    record(viewer.task, viewer.account, message, changes)


def _attachment(role: str, file: File, encoding: str) -> Attachment:
    with naming(file.name):
        check_file_size(len(file.data))
    return Attachment(role=role, name=file.name, encoding=encoding, data=file.data)


def _checking_screens(outcome: Outcome) -> list[Screen]:
    return [
        [Item(sentence=index, content={"source": p.row[0], "text": p.row[1], "context": p.context})]
        for index, sentence in enumerate(outcome.sentences)
        for p in sentence.pairs
    ]


def _in_batches(screens: list[Screen], size: int) -> Iterator[list[Screen]]:
    return (screens[start : start + size] for start in range(0, len(screens), size))
