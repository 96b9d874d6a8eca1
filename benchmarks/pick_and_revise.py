"""A simulated user mends the bundled model's translations in three rounds. Prints Markdown.

python -m benchmarks.pick_and_revise [--split dev] [--pair ja-en] [--sentences N]

It uses one thread and counts CPU time, so other work on the machine matters little.
"""

import argparse
import re
import sys
import time
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from statistics import median

import sacrebleu
import torch

from benchmarks.common import data_folder
from yakugo.formats.files import read_lines
from yakugo.languages import is_unspaced
from yakugo.terms.words import Span
from yakugo_baselines import Translator
from yakugo_baselines.revising import Draft, words
from yakugo_baselines.revising.reviser import Reviser

ROUNDS, WORDS_A_ROUND = 3, 3
TARGET_GAIN = 22
TIMED_SENTENCES = 50


@dataclass
class User:
    """Wants the reference, and has only what a page offers."""

    reference: str
    draft: Draft
    terms: list[str] = field(default_factory=list)
    typed: int = 0
    """How many words, in all."""
    mine: list[Span] = field(default_factory=list)
    """Which of the reference's words have been typed."""

    def __post_init__(self) -> None:
        self.gap = "" if is_unspaced(self.draft.language) else " "
        self.spans = self.words(self.reference)
        self.wanted = self.texts(self.reference)

    def act(self) -> None:
        """Type three words, from the first that the output lacks."""
        present = set(self.texts(self.draft.text))
        for first, word in enumerate(self.wanted):
            if word not in present and not any(a <= first < b for a, b in self.mine):
                return self.write(first, min(first + WORDS_A_ROUND, len(self.wanted)))
        return None

    def write(self, first: int, last: int) -> None:
        raise NotImplementedError

    def words(self, text: str) -> list[Span]:
        if self.gap:
            return [word.span() for word in re.finditer(r"\S+", text)]
        return words(text, self.draft.language)

    def texts(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self.words(text)]

    def phrase(self, first: int, last: int) -> str:
        return self.reference[self.spans[first][0] : self.spans[last - 1][1]]


class Picker(User):
    """Selects the words that stand where the right ones belong, and types over them."""

    def write(self, first: int, last: int) -> None:
        draft, mine = self.draft, self.mine
        place = sum(end <= first for _, end in mine)
        # The stretch between two earlier picks: in the reference's words, and in the output.
        low, start = (mine[place - 1][1], draft.picks[place - 1][1]) if place else (0, 0)
        high, end = len(self.wanted), len(draft.text)
        if place < len(mine):
            high, end = mine[place][0], draft.picks[place][0]
        last, stretch = min(last, high), draft.text[start:end]
        left, right = selection(self.wanted[low:high], self.texts(stretch), first - low, last - low)
        spans = [(0, 0), *self.words(stretch), (len(stretch), len(stretch))]
        span = start + spans[left][1], start + spans[right + 1][0]
        self.draft = draft.replace(*span, self.gap + self.phrase(first, last) + self.gap)
        self.typed += last - first
        # The page shows the new words as one pick with any that they touch.
        joins_left = place and not left
        joins_right = place < len(mine) and right == len(spans) - 2
        joined = slice(place - bool(joins_left), place + joins_right)
        edges = [first, last, *(edge for span in mine[joined] for edge in span)]
        mine[joined] = [(min(edges), max(edges))]


class Typist(User):
    """Types the reference from the left, three more words each round."""

    def act(self) -> None:
        if self.draft.text != self.reference and self.typed < len(self.wanted):
            self.write(self.typed, min(self.typed + WORDS_A_ROUND, len(self.wanted)))

    def write(self, first: int, last: int) -> None:
        self.draft = self.draft.type(self.phrase(0, last) + self.gap * (last < len(self.wanted)))
        self.typed += last - first


class Proofreader(Typist):
    """Also accepts the output as far as it is right, and so fixes more words than are typed."""

    def act(self) -> None:
        pairs = enumerate(zip(self.wanted, [*self.texts(self.draft.text), ""], strict=False))
        if (first := next((index for index, (a, b) in pairs if a != b), None)) is not None:
            self.write(first, min(first + WORDS_A_ROUND, len(self.wanted)))


class Lister(User):
    """Lists the words as terms, which have no place."""

    def write(self, first: int, last: int) -> None:
        self.terms.append(self.phrase(first, last))
        self.mine.append((first, last))
        self.typed += last - first


USERS = {
    Picker: "Picks and revises",
    Typist: "Types from the left",
    Proofreader: "Accepts what is right, then types",
    Lister: "Lists the picks as terms",
}


def selection(wanted: list[str], written: list[str], first: int, last: int) -> Span:
    """Which written words stand for `wanted[first:last]`. One is left where more are to come."""
    blocks = SequenceMatcher(None, wanted, written, autojunk=False).get_opcodes()

    def across(index: int) -> int:
        places = (min(c + index - a, d) for _, a, b, c, d in blocks if a <= index < b)
        return next(places, len(written))

    most = len(written) - (last < len(wanted) and bool(written))
    left = max(min(across(first), most), min(1, len(written))) if first else 0
    return left, max(left, min(across(last), most))


def simulate(reviser: Reviser, sources: list[str], users: list[User]) -> list[float]:
    """BLEU before the first round, and after each."""
    scores = [bleu(users)]
    for _ in range(ROUNDS):
        acted = []
        for source, user in zip(sources, users, strict=True):
            typed = user.typed
            user.act()
            acted += [(source, user)] * (user.typed > typed)
        drafts, terms = [user.draft for _, user in acted], [user.terms for _, user in acted]
        revisions = reviser.revise_all([source for source, _ in acted], drafts, terms)
        for (_, user), revision in zip(acted, revisions, strict=True):
            user.draft = revision.draft
        scores.append(bleu(users))
    return scores


def bleu(users: list[User]) -> float:
    metric = sacrebleu.BLEU(trg_lang=users[0].draft.language)
    outputs, references = [user.draft.text for user in users], [user.reference for user in users]
    return metric.corpus_score(outputs, [references]).score


def revision_seconds(reviser: Reviser, sources: list[str], users: list[User]) -> float:
    """The median for one sentence alone, with the picks of all rounds."""
    times = []
    for source, user in zip(sources[:TIMED_SENTENCES], users, strict=False):
        started = time.process_time()
        reviser.revise(source, user.draft)
        times.append(time.process_time() - started)
    return median(times)


def report(pair: str, split: str, sentences: int | None, ways: list[str]) -> bool:
    files, reviser = data_folder() / "kyoto" / split / pair, Reviser(Translator(pair, device="cpu"))
    sources = read_lines(files / "source.txt")[:sentences]
    references = read_lines(files / "reference.txt")[:sentences]
    firsts = reviser.revise_all(sources, [Draft(reviser.languages[1])] * len(sources))
    print(f"\n{pair}\n\n| The user | Words typed | Start | Round 1 | Round 2 | Round 3 | Gain |")
    print("|---|" + "---:|" * 6)
    gains, timing = {}, ""
    for kind, name in USERS.items():
        if kind.__name__.lower() in ways:
            users = [kind(text, one.draft) for text, one in zip(references, firsts, strict=True)]
            scores = simulate(reviser, sources, users)
            gains[kind] = scores[-1] - scores[0]
            figures = " | ".join(f"{score:.1f}" for score in [*scores, gains[kind]])
            print(f"| {name} | {sum(user.typed for user in users):,} | {figures} |", flush=True)
            if kind is Picker:
                timing = f"\nOne revision: {revision_seconds(reviser, sources, users):.3f} s"
    print(timing)
    return gains.get(Picker, 0) >= max(TARGET_GAIN, gains.get(Typist, 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--pair", nargs="+", default=["ja-en", "en-ja"])
    parser.add_argument("--sentences", type=int)
    parser.add_argument("--users", nargs="+", default=[kind.__name__.lower() for kind in USERS])
    options = parser.parse_args()
    torch.set_num_threads(1)
    reached = [
        report(pair, options.split, options.sentences, options.users) for pair in options.pair
    ]
    sys.exit(0 if all(reached) else f"MISSED: picks must gain {TARGET_GAIN} BLEU, and beat typing.")


if __name__ == "__main__":
    main()
