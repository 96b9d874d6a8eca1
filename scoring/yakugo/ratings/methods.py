"""The ways to rank. This module imports nothing heavy, since the command's help lists them."""

from enum import StrEnum


class Method(StrEnum):
    appraise = "appraise"
    """Standardise over outputs and repeats, and test two systems on the sentences they share."""
    wmt21 = "wmt21"
    """Standardise over controls too, and test on all sentences."""
    wmt24 = "wmt24"
    """Average raw scores by segment, then by domain, and test two systems in each domain."""
    mean = "mean"
    """Average raw scores by segment, and test two systems on the sentences that they share."""

    @property
    def is_raw(self) -> bool:
        """Whether it ranks by the scores as they were given, rather than standardised."""
        return self in (Method.wmt24, Method.mean)
