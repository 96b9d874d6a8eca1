from yakugo.messages import Message
from yakugo.metrics.arrays import Rows
from yakugo.metrics.block import Segments
from yakugo.metrics.metric import Share


class ExactMatch(Share):
    key = "exact_match"
    title = Message("Exact match").template
    description = Message("The share of sentences that have all of their terms.")
    needs_terms = True

    def measure(self, output: Segments, index: None) -> Rows:
        return output.passed.astype(int)
