"""Where a model runs."""

import os
import shutil

import torch

from yakugo.messages import InputError, Message


def choose_device(name: str | torch.device | None) -> torch.device:
    if name is None:
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(
            "There is no device “{name}” here. Use one such as cpu or cuda:0.", name=str(name)
        ) from error


def describe_device(device: torch.device) -> str:
    return torch.cuda.get_device_name(device) if device.type == "cuda" else device.type.upper()


def device_warnings(name: str | torch.device | None) -> list[Message]:
    """Say so if the CPU is taken although NVIDIA's driver is here, and nobody chose the CPU."""
    is_hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    if name is not None or is_hidden or torch.cuda.is_available() or not shutil.which("nvidia-smi"):
        return []
    return [
        Message(
            "This machine seems to have a GPU, but PyTorch {version} cannot use it, so the CPU "
            "does the work. Install a PyTorch whose CUDA suits the driver that nvidia-smi shows.",
            version=str(torch.__version__),
        )
    ]
