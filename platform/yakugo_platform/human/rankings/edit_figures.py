"""What is kept of an evaluation's post-edits, so that no page reads the ratings."""

import math
from collections import defaultdict
from typing import TYPE_CHECKING

from yakugo_platform.human.models import Evaluation
from yakugo_platform.human.rankings.stored import Marks, Stored
from yakugo_platform.human.rankings.term_rows import needed_terms, term_rows

if TYPE_CHECKING:
    from yakugo.ratings.model import Ratings


def edit_figures(evaluation: Evaluation, ratings: "Ratings") -> Stored:
    """They join the ranking's figures, and are published with them."""
    from yakugo.ratings.edit_figures import TermEdits, by_grade, edited_terms, most_removed

    if not ratings.are_post_edits:
        return {}
    systems = edited_terms(ratings, needed_terms(evaluation), evaluation.test_set.track.rule)
    return {
        "grades": [each._asdict() for each in by_grade(ratings)],
        "edited_terms": term_rows(systems, TermEdits.total, most_removed),
    }


def edits_by_system(evaluation: Evaluation, ratings: "Ratings") -> Marks:
    """For error review: each annotator's post-edit of each system's segments."""
    from yakugo.ratings.edit_figures import term_edits
    from yakugo.ratings.post_edits import editing_seconds

    needed, rule = needed_terms(evaluation), evaluation.test_set.track.rule
    kept = ("annotator", "score", "text", "source", "edited", "grade", "keystrokes", "tokenizer")
    edits: Marks = defaultdict(lambda: defaultdict(list))
    for rating, seconds in zip(ratings, editing_seconds(ratings).tolist(), strict=True):
        terms = term_edits(rating, needed.get(str(rating.segment), []), rule)
        edits[rating.system][str(rating.segment)].append(
            {name: getattr(rating, name) for name in kept}
            | {"seconds": None if math.isnan(seconds) else round(seconds, 1)}
            | {"removed": [term for term, counts in terms.items() if counts.removed]}
        )
    return edits
