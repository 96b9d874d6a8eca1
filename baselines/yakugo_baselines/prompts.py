"""What a language model is asked, and how the translation is taken from its answer."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile
from operator import not_

from yakugo.languages import is_unspaced, language_name
from yakugo.messages import InputError
from yakugo.terms import renderings
from yakugo_baselines.sentences import Sentence

DEFAULT_PROMPT = """\
Translate from {source_language} into {target_language}. Answer with the translation alone.
This text comes just before, and is not to be translated: {context}
Use each of these terms exactly as written: {terms}

{source_language}: {source}"""
LONGEST_PROMPT = 5000
_PLACEHOLDERS = ("source", "terms", "context", "source_language", "target_language")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")

_REASONING = re.compile(r"(?s)\A.*</(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>.*")
_FENCED = re.compile(r"(?s)```[^\n`]*\n(.*?)```")
_QUOTED = re.compile(r'"([^"]*)"|“([^“”]*)”|„([^„“]*)“|「([^「」]*)」')
_COLONS = (":", "：")
_INTRODUCTION = re.compile(
    r"(?i)\A[^:：]{0,60}(?:translat(?:ion|ed)|翻訳|翻译)[^:：]{0,40}[:：]\** *"
)
_REMARK = re.compile(r"(?i)[(*]*(?:notes?|explanation)\**:")
_PREAMBLE_LINES = 3


def check_prompt(template: str) -> str:
    """The template, however its lines were ended."""
    template = unicodedata.normalize("NFC", template.replace("\r\n", "\n")).strip()
    names = _PLACEHOLDER.findall(template)
    for name in set(names).difference(_PLACEHOLDERS):
        raise InputError(
            "The prompt has an unknown placeholder, {name}. Use any of {known}.",
            name=f"{{{name}}}",
            known=", ".join(f"{{{known}}}" for known in _PLACEHOLDERS),
        )
    if "source" not in names:
        raise InputError("The prompt needs {name}, where the sentence goes.", name="{source}")
    if len(template) > LONGEST_PROMPT:
        raise InputError("A prompt has at most {limit} characters.", limit=LONGEST_PROMPT)
    return template


def ask(sentence: Sentence, template: str, languages: tuple[str, str]) -> Sentence:
    """A line without the source is left out if it would give no terms, or no context."""
    originals = {pair[languages[1]]: f'"{pair[languages[0]]}" → ' for pair in sentence.pairs}
    terms = (originals.get(term, "") + _quoted(term) for term in dict.fromkeys(sentence.terms))
    given = (sentence.source, ", ".join(terms), sentence.context, *map(language_name, languages))
    values = dict(zip(_PLACEHOLDERS, given, strict=True))
    lines = [
        _PLACEHOLDER.sub(lambda found: values[found[1]], line)
        for line in template.split("\n")
        if "{source}" in line or all(map(values.get, _PLACEHOLDER.findall(line)))
    ]
    return replace(sentence, chat=[{"role": "user", "content": "\n".join(lines)}])


def ask_again(sentence: Sentence, draft: str, missing: Sequence[str]) -> Sentence:
    terms = ", ".join(map(_quoted, missing))
    complaint = (
        f"Your translation lacks these terms: {terms}. Translate the text again, with every term "
        "exactly as written. Answer with the translation alone."
    )
    turns = [{"role": "assistant", "content": draft}, {"role": "user", "content": complaint}]
    return replace(sentence, chat=[*sentence.chat, *turns])


def _quoted(term: str) -> str:
    return " or ".join(f'"{text}"' for text in renderings(term))


def translation_in(answer: str, source: str, language: str) -> str:
    """One line, without reasoning, fences, a preamble, a label, notes or added quotes."""
    answer = without_reasoning(answer)
    if (fenced := _FENCED.search(answer)) and "```" not in source:
        answer = fenced[1]
    lines = [line.strip() for line in re.split(r"\r?\n|[\0\r]", answer.strip())]
    has_colon = any(colon in source for colon in _COLONS)
    # A preamble ends in a colon, on one of the first lines.
    for number, line in enumerate(lines[:-1][:_PREAMBLE_LINES]):
        if line.rstrip("*").endswith(_COLONS) and (not has_colon or _INTRODUCTION.match(line)):
            lines = list(dropwhile(not_, lines[number + 1 :]))
            break
    # A source is one paragraph, so any later ones are the model's own remarks.
    kept = [lines[0], *takewhile(lambda line: line and not _REMARK.match(line), lines[1:])]
    text = ("" if is_unspaced(language) else " ").join(kept)
    text = re.sub(rf"\A\**{re.escape(language_name(language))}\**[:：]\** *", "", text)
    if not has_colon:
        text = _INTRODUCTION.sub("", text)
    return unicodedata.normalize("NFC", without_added_quotes(text, source))


def without_reasoning(answer: str) -> str:
    return _REASONING.sub("", answer)


def without_added_quotes(text: str, source: str) -> str:
    found = _QUOTED.fullmatch(text)
    is_quotation = not source[:1].isalnum()
    return found[found.lastindex or 0] if found and not is_quotation else text
