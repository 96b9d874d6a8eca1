"""The protocols that rank systems. Importing one registers it."""

from yakugo_platform.annotation.protocols import direct, esa, mqm, post_editing  # noqa: F401
