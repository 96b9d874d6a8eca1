"""Each system's figure for each sentence, and the systems' means of those."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from yakugo.ratings.labels import Codes, Floats, deviations, group, means


@dataclass(frozen=True)
class Sentences:
    """One row for each system and sentence, in order of system."""

    system: Codes
    segment: Codes
    domain: Codes
    value: Floats

    def of(self, system: np.intp) -> slice:
        return slice(*np.searchsorted(self.system, [system, system + 1]))

    def means(self, size: int) -> tuple[Floats, Floats]:
        """Each system's mean over its domains' means, and half of that mean's 95% t-interval."""
        parts, members = group(self.system, self.domain)
        owner, counts = self.system[members], np.bincount(parts)
        domains = np.bincount(owner, minlength=size)
        variances = deviations(parts, self.value, len(members)) ** 2 / counts
        with np.errstate(invalid="ignore", divide="ignore"):
            error = np.sqrt(np.bincount(owner, variances, size)) / domains
        freedom = np.bincount(self.system, minlength=size) - domains
        return means(owner, means(parts, self.value), size), stdtrit(freedom, 0.975) * error
