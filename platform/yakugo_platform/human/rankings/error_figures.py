"""What is kept of an evaluation's error spans, so that no page reads the ratings."""

from collections import defaultdict
from typing import TYPE_CHECKING

from yakugo.messages import Message
from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.stored import Marks, Stored
from yakugo_platform.human.rankings.term_rows import needed_terms, term_rows

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings


def error_figures(evaluation: Evaluation, ratings: "Ratings") -> Stored:
    """They join the ranking's figures, and are published with them."""
    from yakugo.ratings.marked_terms import TermMarks, marked_terms, most_marked
    from yakugo.ratings.profiles import error_profiles

    if not (profiles := error_profiles(ratings)):
        return {}
    systems = marked_terms(ratings, needed_terms(evaluation), evaluation.test_set.track.rule)
    return {
        "errors": [count._asdict() | {"per_100": count.per_100} for count in profiles],
        "terms": term_rows(systems, TermMarks.total, most_marked),
    }


def marks_by_system(ratings: "Ratings") -> Marks:
    """For error review: each annotator's answer for each system's segments."""
    from yakugo.ratings.offsets import load_spans
    from yakugo.ratings.profiles import with_spans

    marks: Marks = defaultdict(lambda: defaultdict(list))
    for rating in with_spans(ratings):
        marks[rating.system][str(rating.segment)].append(
            {
                "annotator": rating.annotator,
                "score": rating.score,
                "text": rating.text,
                "source": rating.source,
                "spans": [span.to_json() for span in load_spans(rating.spans)],
            }
        )
    return marks


def misplaced(ratings: "Ratings") -> list[Message]:
    """A span beyond its text shows that the entry, or the line, is not the one that was rated."""
    from yakugo.ratings.offsets import load_spans

    rated = ratings.take(~ratings.text.among([""]) & ~ratings.spans.among(["", "[]"]))
    names = {
        rating.system
        for rating in rated
        for span in load_spans(rating.spans)
        if not span.in_source and (span.end or 0) > len(rating.text)
    }
    warning = Message(
        "Some spans end beyond the texts of these systems, which may not be the texts that were"
        " rated: {names}.",
        names=", ".join(sorted(names)),
    )
    return [warning] if names else []
