"""What a human score means: its name, its range, and which end is better."""

import math
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Scale:
    name: str
    lowest: float
    highest: float | None
    """None if there is no limit, as for a sum of errors."""
    lower_is_better: bool = False

    @property
    def sign(self) -> int:
        """Multiply scores by this, and higher is better."""
        return -1 if self.lower_is_better else 1

    @property
    def is_slider(self) -> bool:
        """From 0, the worst, to 100, as Appraise's and Pearmut's scores are."""
        return self.ends == (0, 100)

    @property
    def digits(self) -> int:
        """The decimals that a mean is shown with."""
        return 1 if self.is_slider else 3 if self.highest == 1 else 2

    @property
    def score_digits(self) -> int:
        """Those of the figure that systems are ranked by, and of the differences between them."""
        return max(self.digits, 2)

    @property
    def bounds(self) -> tuple[float, float]:
        return self.lowest, math.inf if self.highest is None else self.highest

    @property
    def ends(self) -> tuple[float, float]:
        """The worst score, and the best."""
        lowest, highest = self.bounds
        return (highest, lowest) if self.lower_is_better else (lowest, highest)

    def holds(self, score: Any) -> Any:
        """Whether a score, or each in an array, is on the scale."""
        lowest, highest = self.bounds
        return (lowest <= score) & (score <= highest) & (score < math.inf)

    def to_json(self) -> dict[str, Any]:
        """`Scale(**stored)` reads it back."""
        return asdict(self)

    def __str__(self) -> str:
        return "{:g}–{:g}".format(*self.bounds).replace("inf", "∞")


ADEQUACY = Scale("Adequacy", 0, 100)
"""That of direct assessment, and of ratings that name no other."""
HTER = Scale("HTER", 0, 1, lower_is_better=True)
"""That of post-edits."""
