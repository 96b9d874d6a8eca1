"""The command that adds an extra to this installation. Yakugo is not on a package index."""

import shlex
import sys
from importlib import metadata


def install_command(extra: str) -> str:
    """It names the extra's requirements, so it works after a checkout, a git URL or a wheel."""
    parts = (requirement.partition(";") for requirement in metadata.requires("yakugo") or ())
    wanted = [name.strip() for name, _, marker in parts if extra in shlex.split(marker)]
    return shlex.join([sys.executable, "-m", "pip", "install", *wanted])
