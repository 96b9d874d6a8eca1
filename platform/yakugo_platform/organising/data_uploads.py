"""A track's data as uploaded files would leave it, to be previewed before it is stored."""

import hashlib
import json
from collections import defaultdict, deque
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from django.db import transaction

from yakugo.diagnosis.reference_checks import check_test_set
from yakugo.formats.contents import Glossary, TermPair
from yakugo.formats.files import File
from yakugo.formats.glossaries import format_glossary
from yakugo.formats.test_sets import PARTS
from yakugo.formats.test_sets import TestSet as Sentences
from yakugo.messages import InputError, Message
from yakugo_platform.access import Viewer, organiser_action
from yakugo_platform.organising.exposure import exposures
from yakugo_platform.organising.reading import DataFiles, read_data, require_other_terms
from yakugo_platform.organising.shared_data import Overlap, overlaps
from yakugo_platform.organising.test_data import fitted, parts_of, set_texts
from yakugo_platform.tasks.models import Phase, TestSet, Texts, Track
from yakugo_platform.tasks.texts import as_file, texts_of


def read_draft(track: Track, base: Texts | None, files: DataFiles) -> Sentences:
    """What the files hold, with the warnings of the whole. What they lack is kept from `base`."""
    if not (files.references or base):
        raise InputError(
            "Choose the references. A file that holds sources and references goes there too."
        )
    draft = _read_over(track, base, files) if base else read_data(track, files, checked=False)
    if draft.sources is None:
        raise InputError("Choose the sources too: the reference file does not hold them.")
    whole = fitted(track, draft)
    require_other_terms(track, whole)
    found = check_test_set(whole.sources, whole.references, whole.terms, track.rule)
    return replace(whole, warnings=draft.warnings + found)


def _read_over(track: Track, base: Texts, files: DataFiles) -> Sentences:
    lent = _lent(track, base, files)
    read = read_data(track, files._replace(**lent), len(base.sources), checked=False)
    has_pairs = read.term_pairs is not None and "glossary" not in lent
    has_terms = bool(files.terms or files.glossary) or has_pairs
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
    if "source" in lent:
        parts["sources"] = base.sources
    scored = read if has_terms else base
    parts |= {"terms": scored.terms, "glossary": scored.glossary}
    if has_terms and not has_pairs and base.term_pairs is not None and read.terms != base.terms:
        parts["term_pairs"] = _paired(read.terms, base.term_pairs, track)
    return Sentences(**parts, warnings=read.warnings)


def _lent(track: Track, base: Texts, files: DataFiles) -> dict[str, Any]:
    """Stored parts as files, where the chosen ones cannot be read without them."""
    lent, references = {}, DataFiles(references=files.references, encoding=files.encoding)
    if files.given and base.glossary and not (files.terms or files.glossary or files.references):
        text = format_glossary(base.glossary, base.sources, track.source_language)
        lent["glossary"] = File("glossary.json", text.encode(files.encoding, "replace"))
    needs_sources = files.glossary or lent or (files.terms and base.glossary)
    has_sources = files.source or (
        needs_sources and files.references and read_data(track, references, checked=False).sources
    )
    if needs_sources and not has_sources:
        text = as_file(base.sources).replace("\t", " ")
        lent["source"] = File("source.txt", text.encode(files.encoding, "replace"))
    return lent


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
    if old and old.glossary and not draft.glossary:
        warnings.append(Message("This replaces the glossary with terms for each sentence."))
    shared = overlaps(track, phase, draft, old)
    # A rehearsal, so that the preview meets every refusal that storing would.
    with transaction.atomic():
        rehearsed = set_texts(
            track, phase, draft, None, shared_with=[each.other.phase.slug for each in shared]
        )
        warnings += exposures(track.task, rehearsed)
        entries = rehearsed.submissions.count()
        transaction.set_rollback(True)
    changed = _changes(old, draft) if old else None
    return Preview(warnings, changed, entries if changed else 0, shared)


def _changes(old: Texts, new: Sentences) -> dict[str, int]:
    before, after = parts_of(old), parts_of(new)
    for parts in (before, after):
        parts["references"] = list(zip(*parts["references"], strict=True))
        length, given = len(parts["terms"]), parts["given"]
        parts["glossary"] = _of_each_line(parts["glossary"], length)
        parts["given"] = given and [
            terms or entries
            for terms, entries in zip_longest(
                given["term_pairs"] or given["terms"], _of_each_line(given["glossary"], length)
            )
        ]
    counts = {
        name: sum(
            (a or None) != (b or None) for a, b in zip_longest(lines or [], after[name] or [])
        )
        for name, lines in before.items()
    }
    return {name: count for name, count in counts.items() if before[name] != after[name]}


def _of_each_line(glossary: Glossary | None, length: int) -> list[int]:
    """A hash of each line's entries, which may be too many to compare line by line."""
    if glossary is None:
        return []
    hashes = [hash(tuple(map(tuple, entries))) for entries in glossary["lists"]]
    return [hashes[which] for which in glossary["of_line"] or [0] * length]
