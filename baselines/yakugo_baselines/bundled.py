"""Where a checkout keeps the Kyoto model. A wheel has none. This module imports without torch."""

from pathlib import Path

BUNDLED_MODEL = Path(__file__).parents[2] / "fixtures" / "models" / "kyoto"
