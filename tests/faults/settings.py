"""The site's own settings, with traps in its scoring job."""

from yakugo_platform.settings import *  # noqa: F403
from yakugo_platform.settings import INSTALLED_APPS

INSTALLED_APPS.append("tests.faults.traps")
