"""Refusals and warnings for an output. None of them uses the reference."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from yakugo.diagnosis.alignment import Alignment
from yakugo.diagnosis.leftovers import Leftovers, is_chatter
from yakugo.diagnosis.scripts import is_other_language
from yakugo.limits import check_length
from yakugo.messages import InputError, Message, examples
from yakugo.terms import TermRule


def is_wrong_file(warnings: Iterable[Message]) -> bool:
    """Whether the warnings say that the file is probably wrong altogether, not only blemished."""
    return any("wrong_file" in warning.values for warning in warnings)


def of_wrong_file(warning: Message) -> Message:
    """Marks a warning for `is_wrong_file`, among its values so that the mark is stored with it."""
    warning.values["wrong_file"] = True
    return warning


@dataclass(frozen=True)
class OutputChecks:
    sources: Sequence[str] | None
    terms: Sequence[Sequence[str]]
    language: str

    def refuse_wrong_length(self, lines: Sequence[str]) -> None:
        """Refuse with both counts and, where it can be told, the cause."""
        found, expected = len(lines), len(self.terms)
        if found == expected:
            return
        if found > expected and (added := [i for i, line in enumerate(lines) if is_chatter(line)]):
            raise InputError(
                "It has {found} sentences, but the test set has {expected}. Remove the language "
                "model's preamble, code fences or tags (lines {lines}).",
                found=found,
                expected=expected,
                lines=examples(added),
            )
        if is_other_language(lines, self.language):
            raise InputError(
                "It has {found} sentences, but the test set has {expected}, and it is not in the "
                "target language, “{language}”. Is it the file for another track?",
                found=found,
                expected=expected,
                language=self.language,
            )
        if found == 1 and "\r" in lines[0]:
            raise InputError(
                "It has 1 line, but the test set has {expected} sentences. "
                "Its lines end in CR alone: save it with LF or CRLF line ends.",
                expected=expected,
            )
        start = self._alignment(lines).drift_start() if lines else None
        if start is None:
            check_length(found, expected)
        elif found < expected:
            raise InputError(
                "It has {found} sentences, but the test set has {expected}. "
                "A line seems to be lost, or two to be joined, at about line {line}.",
                found=found,
                expected=expected,
                line=start + 1,
            )
        else:
            raise InputError(
                "It has {found} sentences, but the test set has {expected}. "
                "A line seems to be added, or one to be split, at about line {line}.",
                found=found,
                expected=expected,
                line=start + 1,
            )

    def warnings(self, lines: Sequence[str]) -> list[Message]:
        return [
            *map(of_wrong_file, self._wrong_file(lines)),
            *_empty_lines(lines),
            *Leftovers(lines, self.sources, self.language).warnings(),
        ]

    def _alignment(self, lines: Sequence[str]) -> Alignment:
        return Alignment(lines, self.sources, self.terms, TermRule(self.language))

    def _wrong_file(self, lines: Sequence[str]) -> Iterator[Message]:
        pairs = zip(lines, self.sources or [], strict=False)
        if 2 * sum(map(bool, lines)) < (sum(map(bool, self.sources or [])) or len(lines)):
            yield Message("Most of the lines are empty. Is it the right file, and is it finished?")
        elif 2 * sum(line == source for line, source in pairs if line) > len(lines):
            yield Message("This is the source, not a translation of it. Is it the right file?")
        elif is_other_language(lines, self.language):
            yield Message(
                "The output is not in the target language, “{language}”. "
                "Is it the source, or the file for another track?",
                language=self.language,
            )
        elif run := (alignment := self._alignment(lines)).slip():
            yield Message(
                "From about line {first} to line {last}, the output is one line out of step with "
                "the test set. A line may be lost at one end, and one added at the other.",
                first=run[0] + 1,
                last=run[1] + 1,
            )
        elif alignment.is_shuffled():
            yield Message(
                "The lines seem to be shuffled: most terms are in the output, but on other lines. "
                "Put the lines in the order of the source."
            )
        elif alignment.is_unrelated():
            yield Message(
                "The output has almost none of the terms. Is it the file for another track?"
            )


def _empty_lines(lines: Sequence[str]) -> Iterator[Message]:
    if empty := [index for index, line in enumerate(lines) if not line]:
        yield Message(
            "Empty lines: {count} (lines {lines}). Each is scored as an empty translation.",
            count=len(empty),
            lines=examples(empty),
        )
        if not lines[-1]:
            yield Message("The last line is empty. Check that no line was lost before it.")
