"""A track's data as uploaded files would leave it, to be previewed before it is stored."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from operator import ne

from django.db import transaction

from yakugo.diagnosis.reference_checks import check_test_set
from yakugo.formats.contents import Wanted
from yakugo.formats.files import File, decode_limited, fit_length
from yakugo.formats.reading import parse_sentences
from yakugo.formats.term_files import fit_terms, parse_terms
from yakugo.formats.test_sets import read_test_set
from yakugo.messages import InputError, Message, naming
from yakugo_platform.organising.test_data import TEXT_FIELDS, set_texts
from yakugo_platform.tasks.models import Phase, Texts, Track
from yakugo_platform.tasks.texts import exposed_references, texts_of


def read_draft(
    track: Track,
    base: Texts | None,
    source: File | None,
    references: Sequence[File],
    terms: File | None,
    encoding: str = "utf-8",
) -> Texts:
    """What the files hold. Whatever they lack is kept from `base`."""
    if references:
        return _with_references(track, base, source, references, terms, encoding)
    if base is None:
        raise InputError(
            "Choose the references. A file that holds sources and references goes there too."
        )
    draft = Texts(**{name: getattr(base, name) for name in TEXT_FIELDS})
    language, length = track.target_language, len(base.sources)
    if source:
        with naming(source.name):
            text = decode_limited(source.data, encoding)
            contents = parse_sentences(text, Wanted("source", language, track.source_language))
            lines = contents.sources or contents.translations.get("", [])
            draft.sources = fit_length(lines, length)
    if terms:
        with naming(terms.name):
            text = decode_limited(terms.data, encoding)
            draft.terms, draft.term_pairs = fit_terms(
                parse_terms(text, Wanted("terms", language))[0], length
            )
    return draft


def _with_references(
    track: Track,
    base: Texts | None,
    source: File | None,
    references: Sequence[File],
    terms: File | None,
    encoding: str,
) -> Texts:
    languages = track.languages
    read = read_test_set(source, references, terms, *languages, encoding)
    draft = Texts(**{name: getattr(read, name) for name in TEXT_FIELDS})
    if base and read.sources is None:
        draft.sources = base.sources
    if base and any(base.terms) and not terms and read.term_pairs is None:
        draft.terms, draft.term_pairs = base.terms, base.term_pairs
    if draft.sources is None:
        raise InputError("Choose the sources too: the reference file does not hold them.")
    length = len(draft.references[0])
    for kept in {len(draft.sources), len(draft.terms)} - {length}:
        raise InputError(
            "The reference has {found} sentences, but the stored data has {expected}. To change"
            " the length, upload the sources, references and terms together.",
            found=length,
            expected=kept,
        )
    return draft


def fingerprint(draft: Texts) -> str:
    """Tells whether what is about to be stored is what the organiser saw."""
    fields = [getattr(draft, name) for name in TEXT_FIELDS]
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()


@dataclass(frozen=True)
class Preview:
    warnings: list[Message]
    changed: dict[str, int] | None
    """How many sentences get another source, reference or term list. None for a first upload."""
    entries: int


def preview(track: Track, phase: Phase, draft: Texts) -> Preview:
    warnings = check_test_set(draft.sources, draft.references, draft.terms, track.rule)
    stored = track.test_sets.filter(phase=phase).first()
    changed = _changes(texts_of(stored), draft) if stored else None
    if stored and len(draft.references) < (count := len(texts_of(stored).references)):
        warnings.append(
            Message("This replaces all {count} stored references with fewer.", count=count)
        )
    # A rehearsal, so that the preview meets every refusal that storing would.
    with transaction.atomic():
        set_texts(track, phase, draft, None)
        warnings += exposed_references(track.task)
        transaction.set_rollback(True)
    return Preview(warnings, changed, stored.submissions.count() if stored else 0)


def _changes(old: Texts, new: Texts) -> dict[str, int]:
    def differing(before: Sequence[object], after: Sequence[object]) -> int:
        return sum(map(ne, before, after)) + abs(len(before) - len(after))

    old_references, new_references = (list(zip(*t.references, strict=True)) for t in (old, new))
    return {
        "sources": differing(old.sources, new.sources),
        "references": differing(old_references, new_references),
        "terms": differing(old.terms, new.terms),
    }
