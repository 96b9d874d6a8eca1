"""Where the Kyoto model is: inside an installed package, or among a checkout's fixtures."""

from pathlib import Path

_INSTALLED = Path(__file__).parent / "models" / "kyoto"
BUNDLED_MODEL = (
    _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[2] / "fixtures/models/kyoto"
)
