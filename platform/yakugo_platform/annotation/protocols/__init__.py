"""The protocols that rank systems, in the order that the campaign form offers them."""

from yakugo_platform.annotation.protocols import direct

__all__ = ["direct"]
