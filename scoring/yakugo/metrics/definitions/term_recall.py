from yakugo.messages import Message
from yakugo.metrics.arrays import Rows
from yakugo.metrics.block import Segments
from yakugo.metrics.metric import Share


class TermRecall(Share):
    key = "term_recall"
    title = Message("Term recall").template
    description = Message("The share of listed terms that are met.")
    part = "terms"
    needs_terms = True

    def measure(self, output: Segments, index: None) -> Rows:
        return output.term_counts
