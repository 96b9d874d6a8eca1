"""The comparison's sections. Each gives what its template, of the same name, needs."""

import math
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from yakugo.languages import is_unspaced
from yakugo.metrics.catalog import METRICS
from yakugo.metrics.domains import resampled_documents
from yakugo.metrics.significance import ALPHA, Difference
from yakugo_platform.access import SECRET_DECIMALS
from yakugo_platform.comparison import buckets, charts, sentences
from yakugo_platform.comparison.entries import Rights
from yakugo_platform.comparison.forms import SentenceForm
from yakugo_platform.comparison.pair import Pair
from yakugo_platform.submissions.domains import SMALLEST_BEFORE_RELEASE, domain_groups
from yakugo_platform.web.metrics import metric_title, segments_per_page

SENTENCES_PER_PAGE = 20
TERMS_PER_PAGE = 30

Context = dict[str, Any]


def _scores(pair: Pair, rights: Rights, query: QueryDict) -> Context:
    metric = query.get("metric", "")
    metric = metric if metric in pair.metrics else pair.track.official_metric
    language = pair.track.source_language
    characters, words = gettext("Characters in the source"), gettext("Words in the source")
    unit = characters if is_unspaced(language) else words
    groupings = {
        unit: (pair.source_lengths, buckets.even_edges(pair.source_lengths)),
        gettext("Terms in the sentence"): (pair.term_counts, buckets.TERM_EDGES),
    }
    smallest = 1 if rights.gaps else SMALLEST_BEFORE_RELEASE
    domains = domain_groups(pair.test_set, rights.gaps).items()
    exact = {gettext("Domain"): [buckets.bucket_of(pair.statistics, metric, *d) for d in domains]}
    for title, (values, edges) in groupings.items():
        exact[title] = buckets.bucket_scores(pair.statistics, metric, values, edges, smallest)
    rounded = partial(rights.rounded, metric)
    grouped = {
        title: [each._replace(a=rounded(each.a), b=rounded(each.b)) for each in found]
        for title, found in exact.items()
    }
    return {
        "rows": [_difference(pair, rights, key) for key in pair.metrics],
        "metric": metric,
        "metric_title": metric_title(metric),
        "digits": rights.digits[metric],
        "smallest": smallest,
        "by_document": resampled_documents(pair.texts.documents) is not None,
        "breakdowns": [
            (title, groups, charts.bucket_chart(groups))
            for title, groups in grouped.items()
            if len(groups) > 1
        ],
    }


def _difference(pair: Pair, rights: Rights, key: str) -> Context:
    """All of it follows from scores as the viewer may know them, the chart and the verdict too."""
    rounded = partial(rights.rounded, key)
    a, b = map(rounded, pair.bootstrap.scores[key].tolist())
    _, (low, high), p = pair.bootstrap.difference(0, 1, key)
    difference = Difference(a - b, (rounded(low), rounded(high)), p)
    # A p below 1 would tell that scores differ where they look the same.
    is_hidden = not rights.is_exact and a == b
    leader = "a" if METRICS[key].merit(a - b) > 0 else "b"
    return {
        "key": key,
        "title": metric_title(key),
        "digits": rights.digits[key],
        "scores": [a, b],
        "difference": difference,
        "p": "–" if is_hidden else _shown_p(p, 3 if rights.is_exact else SECRET_DECIMALS),
        "whisker": charts.whisker(difference),
        "winner": leader if p < ALPHA and not is_hidden else "",
    }


def _shown_p(p: float, digits: int) -> str:
    least = 10**-digits
    return f"{p:.{digits}f}" if round(p, 3) >= least else f"< {least:.{digits}f}"


def _terms(pair: Pair, rights: Rights, query: QueryDict) -> Context:
    rows = list(zip_longest(*pair.term_gains))
    page = Paginator(rows, TERMS_PER_PAGE).get_page(query.get("page"))
    columns = [
        (side, sum(gain.gained for gain in gains), [row[place] for row in page if row[place]])
        for place, (side, gains) in enumerate(zip("ab", pair.term_gains, strict=True))
    ]
    return {"page": page, "columns": columns}


def _sentences(pair: Pair, rights: Rights, query: QueryDict) -> Context:
    form, term = SentenceForm(query, rights, pair.metrics), query.get("term", "")
    indexes = sentences.select(pair, rights, form.chosen, term)
    size = segments_per_page(pair.test_set, SENTENCES_PER_PAGE)
    page = Paginator(indexes, size).get_page(query.get("page"))
    cards = sentences.cards(pair, rights, form.chosen, page)
    context = {"form": form, "term": term, "page": page, "sentences": cards}
    if rights.gaps:
        metric = METRICS[form.chosen["metric"]]
        leads = pair.leads(metric.key)[indexes]
        context |= {
            "metric_title": metric_title(form.chosen["metric"]),
            "ahead": {"a": int((leads > 0).sum()), "b": int((leads < 0).sum())},
            "digits": rights.digits[metric.key] - 1,
            "chart": charts.gap_chart(leads, _span(pair, metric.key) if metric.is_batched else 100),
        }
    return context


def _span(pair: Pair, key: str) -> float:
    """The power of ten that is nearest to the range of the sentences' scores."""
    scores = pair.sentence_scores(key)
    return 10 ** round(math.log10(scores.max() - scores.min() or 1))


def _ngrams(pair: Pair, rights: Rights, query: QueryDict) -> Context:
    kinds = zip(*pair.ngram_gains, strict=True)
    confirmed, unconfirmed = (zip("ab", zip(*kind, strict=True), strict=True) for kind in kinds)
    return {"confirmed": list(confirmed), "unconfirmed": list(unconfirmed)}


class Section(NamedTuple):
    title: object
    right: str
    """The field of `Rights` that it needs."""
    context: Callable[[Pair, Rights, QueryDict], Context]


SECTIONS = {
    "scores": Section(gettext_lazy("Scores"), "scores", _scores),
    "terms": Section(gettext_lazy("Terms"), "terms", _terms),
    "sentences": Section(gettext_lazy("Sentences"), "sentences", _sentences),
    "ngrams": Section(gettext_lazy("N-grams"), "gaps", _ngrams),
}
