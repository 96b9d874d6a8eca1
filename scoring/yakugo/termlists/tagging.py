"""Words and their parts of speech: MeCab for Japanese, jieba for Chinese, TextBlob for English."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import ipadic
import MeCab
import regex

from yakugo.languages import HAN, base_language, is_chinese_or_japanese, script_of
from yakugo.termlists.folding import narrow


class Kind(Enum):
    """The distinctions that matter to a term, the same in every language."""

    NAME = auto()
    NOUN = auto()
    PREFIX = auto()
    SUFFIX = auto()
    MODIFIER = auto()
    VERB = auto()
    NUMBER = auto()
    LINK = auto()  # may stand inside a term: of, の, 的, ・
    HYPHEN = auto()  # holds the parts of one written word together
    FUNCTION = auto()
    PUNCTUATION = auto()


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    start: int
    end: int
    kind: Kind
    reading: str


Tagged = tuple[str, Kind, str]
"""A word, its kind and its reading."""

# Unlike `re`, `regex` takes marks, such as vowel signs, for parts of words.
_SPACED_WORD = regex.compile(
    r"""(?:Mt|St|Dr|Mrs?|Ms|No|Fig)\.(?=\ \w) | (?:[A-Z]\.){2,}  # abbreviations
    | \d+(?:[.,]\d+)+ | [^\W_]+(?:'(?!s\b)[^\W_]+)* | 's\b | \S""",
    regex.VERBOSE,
)
_WORD_CHARACTER = re.compile(r"[^\W_]")
_JOINED = re.compile(r"[^\W\u2e80-\uffff]-[^\W\u2e80-\uffff]")

# In each table, the first beginning that fits a tag decides.
_IPADIC_KINDS = {
    "名詞,固有名詞": Kind.NAME,
    "名詞,数": Kind.NUMBER,
    "名詞,接尾,助数詞": Kind.NUMBER,
    "名詞,接尾,副詞可能": Kind.MODIFIER,
    "名詞,接尾": Kind.SUFFIX,
    "名詞,非自立": Kind.FUNCTION,
    "名詞,代名詞": Kind.FUNCTION,
    "名詞,副詞可能": Kind.MODIFIER,
    "名詞,形容動詞語幹": Kind.MODIFIER,
    "名詞": Kind.NOUN,
    "記号,アルファベット": Kind.NOUN,
    "接頭詞": Kind.PREFIX,
    "形容詞,自立": Kind.MODIFIER,
    "動詞,自立": Kind.VERB,
    "助詞,連体化": Kind.LINK,
}
_JIEBA_KINDS = {
    **dict.fromkeys(["nr", "ns", "nt", "nz", "j", "eng"], Kind.NAME),
    **dict.fromkeys(["n", "vn", "an", "l", "i", "x", "s"], Kind.NOUN),
    **dict.fromkeys(["a", "b"], Kind.MODIFIER),
    **dict.fromkeys(["m", "q", "t"], Kind.NUMBER),
    "h": Kind.PREFIX,
    "k": Kind.SUFFIX,
    "v": Kind.VERB,
    "uj": Kind.LINK,
}
_PENN_KINDS = {
    "NNP": Kind.NAME,
    **dict.fromkeys(["NN", "FW", "SYM"], Kind.NOUN),
    **dict.fromkeys(["JJ", "VBG", "VBN"], Kind.MODIFIER),
    "VB": Kind.VERB,
    "CD": Kind.NUMBER,
}
_ENGLISH_LINKS = {"of", "for", "and", "on", "in", "the", "no", "de", "'s"}
_ENGLISH_AUXILIARIES = {"be", "is", "are", "was", "were", "been", "being", "has", "have", "had"}
_KANJI = re.compile(f"[{HAN}]+")


def tag(sentence: str, language: str) -> list[Token]:
    """A language without a tagger is split at spaces, and its words are taken for nouns."""
    text = _plain(sentence)
    tokens, position = [], 0
    for word, kind, reading in _tagger(language)(text):
        if not word.strip():
            continue
        start = text.index(word, position)
        position = start + len(word)
        if word == "-" and start and _JOINED.match(text, start - 1):
            kind = Kind.HYPHEN
        elif not _WORD_CHARACTER.search(word):
            kind = Kind.LINK if word in ("・", "·", "/", "&") else Kind.PUNCTUATION
        tokens.append(Token(word, start, position, kind, reading))
    return tokens


def split_words(sentence: str, language: str) -> list[str]:
    """The texts of `tag`'s tokens, found several times faster."""
    text = _plain(sentence)
    if _tagger(language) is _tag_japanese:
        return _mecab("-Owakati").parse(text).split()
    if _tagger(language) is _tag_chinese:
        return [word for word, _, _ in _tag_chinese(text) if word.strip()]
    return _SPACED_WORD.findall(text)


def _plain(sentence: str) -> str:
    """MeCab stops at a NUL, and takes other white space for part of a word."""
    return re.sub(r"[\s\0]", " ", narrow(sentence))


@cache
def _mecab(options: str = "") -> MeCab.Tagger:
    return MeCab.Tagger(f"{ipadic.MECAB_ARGS} {options}")


def _kind(tag: str, kinds: dict[str, Kind]) -> Kind:
    return next((kinds[start] for start in kinds if tag.startswith(start)), Kind.FUNCTION)


def _tag_japanese(text: str) -> Iterator[Tagged]:
    for line in _mecab().parse(text).splitlines()[:-1]:
        word, _, features = line.partition("\t")
        kind = _kind(features, _IPADIC_KINDS)
        # A rare compound is often split into kanji that pass for verbs or adverbs.
        if kind in (Kind.VERB, Kind.FUNCTION) and _KANJI.fullmatch(word):
            kind = Kind.MODIFIER
        yield word, kind, "".join(features.split(",")[7:8]) or word


def _tag_chinese(text: str) -> Iterator[Tagged]:
    import rjieba

    for word, part_of_speech in rjieba.tag(text):
        yield word, _kind(part_of_speech, _JIEBA_KINDS), word


def _tag_english(text: str) -> Iterator[Tagged]:
    from textblob.en import parser

    previous = ""
    for word, part_of_speech in parser.find_tags(_SPACED_WORD.findall(text)):
        kind = _kind(part_of_speech, _PENN_KINDS)
        if word in _ENGLISH_LINKS:
            kind = Kind.LINK
        elif word in _ENGLISH_AUXILIARIES:
            kind = Kind.FUNCTION
        elif len(word) > 1 and (word.isupper() or (word.istitle() and previous.isalpha())):
            kind = Kind.NAME
        previous = word
        yield word, kind, word


def _tag_other(text: str) -> Iterator[Tagged]:
    for word in _SPACED_WORD.findall(text):
        # Where there is no letter case, as in Korean or Hindi, a noun may have just two letters.
        is_short = len(word) < (4 if word.lower() != word.upper() else 2) and not word.isupper()
        yield word, Kind.NUMBER if word.isdigit() else Kind.LINK if is_short else Kind.NOUN, word


@cache
def _tagger(language: str) -> Callable[[str], Iterable[Tagged]]:
    if is_chinese_or_japanese(language):
        return _tag_japanese if script_of(language) == "Jpan" else _tag_chinese
    return _tag_english if base_language(language) == "en" else _tag_other
