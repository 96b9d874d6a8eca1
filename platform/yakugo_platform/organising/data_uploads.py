"""A track's data as uploaded files would leave it, to be previewed before it is stored."""

import hashlib
import json
from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from django.db import transaction

from yakugo.diagnosis.reference_checks import check_test_set
from yakugo.formats.contents import TermPair
from yakugo.formats.files import File
from yakugo.formats.test_sets import PARTS, read_test_set
from yakugo.formats.test_sets import TestSet as Sentences
from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.organising.shared_data import Overlap, overlaps
from yakugo_platform.organising.test_data import parts_of, set_texts
from yakugo_platform.tasks.models import Phase, TestSet, Texts, Track
from yakugo_platform.tasks.texts import exposed_references, texts_of


def read_draft(
    track: Track,
    base: Texts | None,
    source: File | None,
    references: Sequence[File],
    terms: File | None,
    encoding: str = "utf-8",
    documents: File | None = None,
) -> Sentences:
    """What the files hold, with the warnings of the whole. What they lack is kept from `base`."""
    if not (references or base):
        raise InputError(
            "Choose the references. A file that holds sources and references goes there too."
        )
    read = read_test_set(
        source,
        references,
        terms,
        *track.languages,
        encoding,
        documents=documents,
        length=len(base.sources) if base else 0,
        checked=False,
    )
    draft = _over(base, read, bool(terms) or read.term_pairs is not None, track) if base else read
    if draft.sources is None:
        raise InputError("Choose the sources too: the reference file does not hold them.")
    found = check_test_set(draft.sources, draft.references, draft.terms, track.rule)
    return replace(draft, warnings=read.warnings + found)


def _over(base: Texts, read: Sentences, has_terms: bool, track: Track) -> Sentences:
    if len(read.terms) != len(base.sources):
        if read.sources and read.references and (has_terms or not any(base.terms)):
            return read
        raise InputError(
            "The files have {found} sentences, but the stored data has {expected}. To change"
            " the length, upload the sources, references and terms together.",
            found=len(read.terms),
            expected=len(base.sources),
        )
    parts = {name: getattr(read, name) or getattr(base, name) for name in PARTS}
    if not has_terms:
        parts["terms"] = base.terms
    elif read.term_pairs is None and base.term_pairs is not None and read.terms != base.terms:
        parts["term_pairs"] = _paired(read.terms, base.term_pairs, track)
    return Sentences(**parts)


def _paired(
    lists: list[list[str]], stored: list[list[TermPair]], track: Track
) -> list[list[TermPair]] | None:
    """Each term that stays keeps its pair, and a new one has no source term."""
    source, target = track.languages
    sentences = []
    for terms, pairs in zip(lists, stored, strict=True):
        known: dict[str, deque[TermPair]] = defaultdict(deque)
        for pair in pairs:
            known[pair[target]].append(pair)
        sentences.append(
            [known[t].popleft() if known[t] else {source: "", target: t} for t in terms]
        )
    return sentences if any(p.get(source) for pairs in sentences for p in pairs) else None


def fingerprint(draft: Sentences, stored: TestSet | None) -> str:
    """Tells whether the new data, and the data that it replaces, are what the organiser saw."""
    seen = [parts_of(draft), str(stored and stored.revision)]
    return hashlib.sha256(json.dumps(seen).encode()).hexdigest()


@organiser_action
def store(
    viewer: Viewer,
    track: Track,
    phase: Phase,
    draft: Sentences,
    previewed: str,
    shared_with: Collection[str],
) -> None:
    stored = track.test_sets.filter(phase=phase).first()
    is_stored = stored and parts_of(texts_of(stored)) == parts_of(draft)
    if previewed != fingerprint(draft, stored) and not is_stored:
        raise InputError(
            "The stored data or your files changed after the preview. Check the new one below."
        )
    set_texts(track, phase, draft, viewer.account, shared_with=shared_with)


@dataclass(frozen=True)
class Preview:
    warnings: list[Message]
    changed: dict[str, int] | None
    """For each part that changes, in how many sentences. None for a first upload."""
    entries: int
    overlaps: list[Overlap]


def preview(track: Track, phase: Phase, draft: Sentences, stored: TestSet | None) -> Preview:
    warnings, old = list(draft.warnings), texts_of(stored) if stored else None
    if old and len(draft.references) < (count := len(old.references)):
        warnings.append(
            Message("This replaces all {count} stored references with fewer.", count=count)
        )
    if old and old.term_pairs and not draft.term_pairs:
        warnings.append(Message("This deletes the term pairs: only the target terms are left."))
    if old and old.documents and not draft.documents:
        warnings.append(Message("This deletes the document list, which no longer fits."))
    shared = overlaps(track, phase, draft, old)
    # A rehearsal, so that the preview meets every refusal that storing would.
    with transaction.atomic():
        rehearsed = set_texts(
            track, phase, draft, None, shared_with=[each.other.phase.slug for each in shared]
        )
        warnings += exposed_references(track.task)
        entries = rehearsed.submissions.count()
        transaction.set_rollback(True)
    changed = _changes(old, draft) if old else None
    return Preview(warnings, changed, entries if changed else 0, shared)


def _changes(old: Texts, new: Sentences) -> dict[str, int]:
    before, after = parts_of(old), parts_of(new)
    for parts in (before, after):
        parts["references"] = list(zip(*parts["references"], strict=True))
    counts = {
        name: sum(
            (a or None) != (b or None) for a, b in zip_longest(lines or [], after[name] or [])
        )
        for name, lines in before.items()
    }
    return {name: count for name, count in counts.items() if before[name] != after[name]}
