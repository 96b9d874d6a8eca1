"""The packages that learned metrics need, looked for without importing them."""

from importlib.util import find_spec

from yakugo.installing import install_command
from yakugo.messages import InputError

_PACKAGES = ("torch", "transformers", "safetensors")


def is_installed() -> bool:
    return all(map(find_spec, _PACKAGES))


def require_packages() -> None:
    if not is_installed():
        raise InputError(
            "Learned metrics need PyTorch and a few other packages. Install them: {command}",
            command=install_command("baselines"),
        )
