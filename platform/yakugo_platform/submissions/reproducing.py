"""The command that gives a stored score again."""

import shlex
from collections.abc import Sequence

from yakugo.metrics.catalog import default_metrics, metric_name
from yakugo_platform.tasks.models import TestSet
from yakugo_platform.tasks.texts import reference_names


def score_command(
    test_set: TestSet, *outputs: str, references: Sequence[str] = (), terms: str = "terms.dic"
) -> str:
    """By default, to be run beside the test set's files as the site names them."""
    track = test_set.track
    words = ["yakugo", "score", *outputs]
    for reference in references or reference_names(test_set):
        words += ["--ref", reference]
    words += ["--terms", terms, "--lang", track.target_language]
    if track.tokenize:
        words += ["--tokenize", track.tokenize]
    if track.case_sensitive:
        words.append("--case-sensitive")
    if track.whole_words:
        words.append("--whole-words")
    defaults = default_metrics()
    for key in track.metric_keys[1:]:
        if key not in defaults:
            words += ["--metric", metric_name(key)]
    if track.official_metric != defaults[0]:
        words += ["--rank-by", metric_name(track.official_metric)]
    return shlex.join(words)
