"""What an output has besides its translation: traces of preprocessing, a model's chatter, loops."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, repeat

from yakugo.diagnosis.loops import looping_lines
from yakugo.languages import HAN, KANA, is_chinese_or_japanese, is_unspaced
from yakugo.messages import Message, examples

_SPACED_CHARACTERS = f"[{HAN}{KANA}] [、。{HAN}{KANA}]"  # Slow to compile, and seldom needed.
_ESCAPE = re.compile(r"&(?:quot|apos|amp|lt|gt|#\d+|#x[0-9a-fA-F]+);|\\(?:\"|u[0-9a-fA-F]{4})")
_MODEL_MARK = re.compile(
    r"<(?:/?(?:think|thinking|thought|reasoning|answer|translation|output|start_of_turn|end_of_turn"
    r"|eos|pad)|/s|[|｜][^<>|｜]{1,30}[|｜])>|```|\[/?(?:INST|THINK)\]"
)
_TRANSLATION = (
    "translat|übersetz|traduc|traduz|tradott|перевод|переклад|překlad|tłumacz|vertal"
    "|翻訳|訳文|和訳|英訳|語訳|翻译|翻譯|译文|譯文|번역|แปล|अनुवाद|ترجم"
)
# Chatter stands at either end of a line, so only the ends are searched, however long the line is.
_END = 160
_HEADING = re.compile(rf"(?:{_TRANSLATION})[^。]{{0,50}}。?$")
_PREAMBLE = re.compile(
    r"(?:sure|certainly|of course|okay)[!,.] (?:here(?:'s|’s| is| you go)|i can translate)"
    rf"|(?:here(?:'s|’s| is)|below is|以下)[^.。]{{0,40}}(?:{_TRANSLATION})"
    r"|(?:i'm sorry|i am sorry|sorry)?[, ]*(?:but )?i (?:cannot|can't|can’t) translate|as an ai\b",
    re.IGNORECASE,
)
_SAMPLE = 16
_NOTE = re.compile(
    r"[(（\[*.。!?] ?(?:(?:translator's )?notes?|explanation|anmerkung|hinweis|примечание"
    r"|注|訳注|注意|注釈|解説|备注|说明)\** ?[:：]"
)
_SIGN_OFFS = ("Let me know if you", "hope this helps", "Hope this helps")
_QUOTED = re.compile(r'["「“„«].*["」”“»],?$')
_NUMBER = re.compile(r"\[?(\d{1,6})[.):\]\t]")


@dataclass(frozen=True)
class Leftovers:
    lines: Sequence[str]
    sources: Sequence[str] | None
    language: str

    def warnings(self) -> Iterator[Message]:
        text = "\n".join(self.lines)
        yield from self._of_preprocessing(text)
        yield from self._of_language_models(text)
        if found := looping_lines(self.lines, self.sources):
            yield Message(
                "Lines that repeat themselves in a loop: {count} (lines {lines}). "
                "They are scored as they are.",
                count=len(found),
                lines=examples(found),
            )

    def _of_preprocessing(self, text: str) -> Iterator[Message]:
        for mark in ("@@", "▁", "<unk>", "\ufffd"):
            if mark in text and (found := self._unlike_source(re.compile(mark).search)):
                yield Message(
                    "Lines that have “{mark}” left in, from subwords or a wrong decoding: "
                    "{count} (lines {lines}). They are scored as they are.",
                    mark=mark,
                    count=len(found),
                    lines=examples(found),
                )
        if ("&" in text or "\\" in text) and (found := self._unlike_source(_has_escape)):
            yield Message(
                "Lines that have escapes left in, such as &quot; or a backslash before a quote: "
                "{count} (lines {lines}). They are scored as they are.",
                count=len(found),
                lines=examples(found),
            )
        if len(found := self._tokenised()) > len(self.lines) / 10:
            yield Message(
                "Lines that look tokenised: {count} (lines {lines}). Added spaces can break a "
                "term: detokenise the output.",
                count=len(found),
                lines=examples(found),
            )
        if len(found := self._framed(text)) > max(len(self.lines) / 2, 2):
            yield Message(
                "Lines that are numbered, in quotes or in columns: {count} (lines {lines}). "
                "They are scored as they are: keep only the translations.",
                count=len(found),
                lines=examples(found),
            )

    def _of_language_models(self, text: str) -> Iterator[Message]:
        has_marks = any(sign in text for sign in ("<", "```", "INST]", "THINK]"))
        if has_marks and (found := self._unlike_source(_MODEL_MARK.search)):
            yield Message(
                "Lines that have a language model's tags or code fences left in, such as "
                "“{mark}”: {count} (lines {lines}). They are scored as they are.",
                mark=_MODEL_MARK.findall(self.lines[found[0]])[0],
                count=len(found),
                lines=examples(found),
            )
        signed = [s for s in _SIGN_OFFS if s in text]
        signing = self._unlike_source(re.compile("|".join(signed)).search) if signed else []
        colons = [i for i, line in enumerate(self.lines) if ":" in line or "：" in line]
        opening = compress(count(), map(_PREAMBLE.match, self.lines, repeat(0), repeat(_END)))
        chatty = self._unlike_source(_is_chatty, {*colons, *opening})
        found = sorted({*chatty, *self._labelled(colons), *signing})
        # A line or two may well speak of translation, or have a note of their own.
        if len(found) >= min(max(3, len(self.lines) / 200), len(self.lines)) and found:
            yield Message(
                "Lines that seem to have a language model's preamble or note: {count} (lines "
                "{lines}). They are scored as they are: keep only the translations.",
                count=len(found),
                lines=examples(found),
            )

    def _unlike_source(
        self, has: Callable[[str], object], among: Iterable[int] | None = None
    ) -> list[int]:
        """The lines that have something which their source lacks."""
        found = (
            compress(count(), map(has, self.lines))
            if among is None
            else (index for index in among if has(self.lines[index]))
        )
        return [index for index in found if not (self.sources and has(self.sources[index]))]

    def _labelled(self, with_colons: list[int]) -> list[int]:
        """The lines that start with one label, in whatever language, where the source has none."""
        found = self._unlike_source(_label, with_colons)
        labels = {index: _label(self.lines[index]) for index in found}
        # Without the source, a speaker's name cannot be told from a label unless it is everywhere.
        fewest = max(5, len(self.lines) / (20 if self.sources else 1.5))
        counts = Counter(labels.values())
        return [index for index, label in labels.items() if counts[label] >= fewest]

    def _framed(self, text: str) -> list[int]:
        sample = self.lines[:: len(self.lines) // _SAMPLE + 1]
        if not any(_NUMBER.match(line) or _QUOTED.match(line) or "\t" in line for line in sample):
            return []
        numbered = [
            index
            for index in self._unlike_source(_NUMBER.match)
            if int(_NUMBER.findall(self.lines[index][:8])[0]) - index in (0, 1)
        ]
        tabbed = self._unlike_source(lambda line: "\t" in line) if "\t" in text else []
        return max(numbered, tabbed, self._unlike_source(_QUOTED.match), key=len)

    def _tokenised(self) -> list[int]:
        lines = enumerate(self.lines)
        if is_chinese_or_japanese(self.language):
            return [
                index
                for index, line in lines
                if 6 * line.count(" ") > len(line) and len(re.findall(_SPACED_CHARACTERS, line)) > 1
            ]
        if is_unspaced(self.language):
            return []
        return [index for index, line in lines if line.endswith(" .") or " , " in line]


def is_chatter(line: str) -> bool:
    """Whether the whole line is a language model's tag, code fence or preamble."""
    is_mark = len(line) < 30 and _MODEL_MARK.match(line)
    return bool(is_mark or (line.endswith((":", "：")) and _is_chatty(line)))


def _has_escape(line: str) -> bool:
    return ("&" in line or "\\" in line) and _ESCAPE.search(line) is not None


def _is_chatty(line: str) -> bool:
    if _PREAMBLE.match(line, 0, _END):
        return True
    if ":" not in line and "：" not in line:
        return False
    return bool(_HEADING.search(_label(line).lower()) or _NOTE.search(line[-2 * _END :].lower()))


def _label(line: str) -> str:
    """What stands before a colon near the start of the line, if anything does."""
    label, colon, _ = line[:_END].replace("：", ":").partition(":")
    return label if colon else ""
