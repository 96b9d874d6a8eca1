"""The site's own settings, with traps in its scoring job and among its pages."""

from yakugo_platform.settings import *  # noqa: F403
from yakugo_platform.settings import INSTALLED_APPS

INSTALLED_APPS.append("tests.faults.traps")
ROOT_URLCONF = "tests.faults.traps.urls"
