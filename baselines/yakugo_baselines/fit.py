"""Whether a model suits a text, judged without references."""

from collections.abc import Callable, Sequence
from statistics import median

from yakugo.diagnosis.loops import looping_lines
from yakugo.messages import Message
from yakugo_baselines.sentences import Sentence

POOR_FIT = Message(
    "The model seems to fit this text badly: it is unsure of most sentences, or many outputs loop, "
    "stop short or repeat their source. Try another model, or train one on text of this kind."
)
_FEWEST, _SAMPLE = 20, 32
_UNSURE = -1.4
_SURE = -0.9
"""A beam finds outputs about 0.3 likelier than greedy ones, so above this none need be tried."""
_BROKEN_SHARE = 0.2
_SHORTEST_SHARE = 0.2
"""Of its source's bytes: no translation is shorter, whatever the two scripts."""


def fits_badly(
    sentences: Sequence[Sentence],
    outputs: Sequence[str],
    means: Sequence[float],
    sureness: Callable[[list[Sentence]], list[float]],
) -> bool:
    """`means` are outputs' mean log-probabilities for a token. `sureness` gives greedy ones'."""
    lines = [index for index, one in enumerate(sentences) if one.source]
    if len(lines) < _FEWEST:
        return False
    sources = [one.source for one in sentences]
    broken = set(looping_lines(outputs, sources))
    for line in lines:
        source, output = sources[line].encode(), outputs[line].encode()
        if output == source or len(output) < _SHORTEST_SHARE * len(source):
            broken.add(line)
    if len(broken) > _BROKEN_SHARE * len(lines):
        return True
    if means and median(means) > _SURE:
        return False
    means = sureness([sentences[line] for line in lines[:: -(-len(lines) // _SAMPLE)]])
    return bool(means) and median(means) < _UNSURE
