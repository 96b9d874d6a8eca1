"""A system's HTER, from its output and the post-edits: `yakugo.hter`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from statistics import fmean
from typing import TYPE_CHECKING, Any

from yakugo.formats.contents import Wanted
from yakugo.formats.files import File, FilePath, decode_limited, each_one_line
from yakugo.formats.frames import to_frame
from yakugo.formats.reading import parse_sentences
from yakugo.limits import check_sentences
from yakugo.messages import InputError, Message, examples, naming
from yakugo.metrics import shapes
from yakugo.metrics.tokenizers import Tokenizer
from yakugo.post_edits.lines import look_unsplit, side_by_side
from yakugo.post_edits.measuring import PostEdit, tokenizer_for
from yakugo.tables import Row

if TYPE_CHECKING:
    from pandas import DataFrame

Text = FilePath | Sequence[str]
_HARDLY_ALIKE = 0.9


@dataclass(frozen=True)
class SystemEdits:
    sentences: list[PostEdit]
    tokenizer: Tokenizer
    texts: dict[str, list[str]]
    """The lines of `text` and `edited`, and of `source` if it was given."""

    CSV_KEYS = ("line", "hter", "edits", "words", "tags", "gaps")

    @property
    def hter(self) -> float:
        """The mean of the sentences'."""
        return fmean(each.hter for each in self.sentences)

    @property
    def signature(self) -> str:
        return f"hter|tok:{self.tokenizer.signature}|case:lc"

    @property
    def warnings(self) -> list[Message]:
        return list(_warnings(self.sentences))

    def totals(self) -> dict[str, float]:
        return {
            "hter": self.hter,
            "edits": sum(each.edits for each in self.sentences),
            "words": sum(len(each.edited_words) for each in self.sentences),
            "sentences": len(self.sentences),
            "unchanged": sum(each.words == each.edited_words for each in self.sentences),
        }

    def rows(self) -> list[Row]:
        """`words` is the length of the post-edit."""
        return [
            {"line": line, "hter": each.hter, "edits": each.edits, "words": len(each.edited_words)}
            | {"tags": " ".join(each.tags), "gaps": " ".join(each.gaps)}
            for line, each in enumerate(self.sentences, 1)
        ]

    def to_frame(self) -> "DataFrame":
        return to_frame(self.CSV_KEYS, self.rows())

    def to_json(self) -> dict[str, Any]:
        return {
            "hter": self.hter,
            "signature": self.signature,
            "sentences": [
                {"hter": each.hter, "words": each.words, "tags": each.tags, "gaps": each.gaps}
                for each in self.sentences
            ],
            "warnings": list(map(str, self.warnings)),
        }


def hter(
    output: Text,
    edited: Text,
    lang: str,
    *,
    source: Text | None = None,
    tokenize: str | None = None,
    encoding: str = "utf-8",
) -> SystemEdits:
    """Each is a path, or a list of lines. `tokenize` is `none` for text that is split already."""
    tokenizer = tokenizer_for(lang, tokenize)
    given = {"output": output, "edited": edited} | ({} if source is None else {"source": source})
    files = [_named_lines(role, each, lang, encoding) for role, each in given.items()]
    texts = dict(zip(("text", "edited", "source"), side_by_side(files), strict=False))
    with naming(files[1][0]):
        sentences = list(map(PostEdit, tokenizer(texts["text"]), tokenizer(texts["edited"])))
    return SystemEdits(sentences, tokenizer, texts)


def _named_lines(role: str, given: Text, language: str, encoding: str) -> tuple[str, list[str]]:
    if not isinstance(given, str | PathLike):
        with naming(role):
            if (lines := shapes.strings(given)) is None:
                raise InputError("Give a path, or a list with one string for each sentence.")
            check_sentences(lines)
            return role, each_one_line(lines)
    file = File.read(given)
    with naming(file.name):
        text = decode_limited(file.data, encoding)
        found = parse_sentences(text, Wanted("output", language, None)).translations
        if len(found) != 1:
            raise InputError(
                "It holds the outputs of {count} systems. Give one at a time.", count=len(found)
            )
    return file.name, next(iter(found.values()))


def _warnings(sentences: list[PostEdit]) -> Iterator[Message]:
    if emptied := [n for n, each in enumerate(sentences) if each.words and not each.edited_words]:
        yield Message(
            "Empty post-edits: {count} (lines {lines}). Each has an HTER of 1. For an output that "
            "needs no edit, repeat it.",
            count=len(emptied),
            lines=examples(emptied),
        )
    if look_unsplit([" ".join(each.words) for each in sentences]):
        yield Message(
            "Whole clauses count as words, since this tokeniser does not split Japanese or "
            "Chinese. Name the right language, and no tokeniser."
        )
    elif fmean(each.hter for each in sentences) > _HARDLY_ALIKE and not emptied:
        yield Message(
            "The post-edits keep almost none of the output. Are they of this output, and in its "
            "order?"
        )
