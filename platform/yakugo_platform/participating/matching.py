"""Finding the track of each of several files. What the evidence leaves open is asked."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from yakugo.diagnosis.output_checks import is_wrong_file
from yakugo.formats.files import File, decode_limited
from yakugo.formats.outputs import Output
from yakugo.messages import InputError, Message
from yakugo_platform.participating.track_names import tracks_named
from yakugo_platform.submissions.entering import read_upload
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import texts_of

Evidence = Literal["choice", "name", "contents"]


@dataclass
class Match:
    """A file, and either its test set or a question about it."""

    file: File
    test_set: TestSet | None = None
    evidence: Evidence | None = None
    question: Message | None = None
    output: Output | None = None
    refusal: InputError | None = None

    @property
    def warnings(self) -> list[Message]:
        return self.output.warnings if self.output else []

    @property
    def seems_wrong(self) -> bool:
        return is_wrong_file(self.warnings)


@dataclass
class Matcher:
    test_sets: Sequence[TestSet]
    readable: Sequence[TestSet]
    """Those whose sources the team may read. A file is compared with no others."""
    encoding: str
    _sources: dict[TestSet, int] = field(default_factory=dict)

    def match(self, files: Sequence[File], slugs: Sequence[str]) -> list[Match]:
        """A file whose slug is empty finds its track by itself."""
        matches = [
            self._chosen(file, slug) if slug else self._found(file)
            for file, slug in zip(files, slugs, strict=True)
        ]
        counts = Counter(each.test_set for each in matches)
        for each in matches:
            if each.test_set and each.evidence != "choice" and counts[each.test_set] > 1:
                each.question = Message(
                    "Another file is for {track} too. Which track is this one for?",
                    track=each.test_set.track.slug,
                )
                each.test_set = each.evidence = None
        return matches

    def _chosen(self, file: File, slug: str) -> Match:
        for test_set in self.test_sets:
            if test_set.track.slug == slug:
                return Match(file, test_set, "choice")
        question = Message(
            "“{track}” is not a track here. Which is it for: {tracks}?",
            track=slug,
            tracks=_slugs(self.test_sets),
        )
        return Match(file, question=question)

    def _found(self, file: File) -> Match:
        tracks = tracks_named(file.name, [each.track for each in self.test_sets])
        named = [each for each in self.test_sets if tracks is None or each.track in tracks]
        if not named:
            return Match(file, question=Message("Its name fits no track. Which is it for?"))
        if tracks and len(named) == 1:
            return Match(file, named[0], "name")
        try:
            decode_limited(file.data, self.encoding or "utf-8")
        except InputError as refusal:
            return Match(file, question=Message("Which track is it for?"), refusal=refusal)
        fitting = self._fitting(file, [each for each in named if each in self.readable])
        if len(fitting) == 1:
            return Match(file, fitting[0], "contents")
        if not fitting:
            question = Message("Its length or language fits no track. Which is it for?")
            return Match(file, question=question)
        question = Message("It fits {tracks}. Which is it for?", tracks=_slugs(fitting))
        return Match(file, question=question)

    def _fitting(self, file: File, test_sets: list[TestSet]) -> list[TestSet]:
        """Tracks that differ only in their terms fit together: a system may ignore its terms."""
        alike = defaultdict(list)
        for each in test_sets:
            if each not in self._sources:
                self._sources[each] = hash(tuple(texts_of(each).sources))
            alike[each.track.languages, self._sources[each]].append(each)
        return [each for group in alike.values() if self._fits(file, group) for each in group]

    def _fits(self, file: File, alike: list[TestSet]) -> bool:
        outputs = (read_upload(each, file, self.encoding) for each in alike)
        try:
            return not all(is_wrong_file(output.warnings) for output in outputs)
        except InputError:
            return False


def _slugs(test_sets: Sequence[TestSet]) -> str:
    return ", ".join(each.track.slug for each in test_sets)
