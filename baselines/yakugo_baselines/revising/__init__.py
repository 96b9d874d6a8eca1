"""Pick and revise: a translation that a user mends, and that the search rewrites around them.

Only `reviser` needs a model.
"""

from yakugo_baselines.revising.draft import Draft
from yakugo_baselines.revising.memory import Correction, Offer, offers
from yakugo_baselines.revising.versions import Change, changes, words

__all__ = ["Change", "Correction", "Draft", "Offer", "changes", "offers", "words"]
