"""The site's settings, in a throwaway home. `DATABASE_URL` and `REDIS_URL` still apply."""

import atexit
import os
import shutil
import tempfile

os.environ["YAKUGO_HOME"] = tempfile.mkdtemp(prefix="yakugo-tests-")
atexit.register(shutil.rmtree, os.environ["YAKUGO_HOME"], ignore_errors=True)

from yakugo_platform.settings import *  # noqa: E402, F403
from yakugo_platform.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # On disk, so that threads meet the same locks as in production.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "tests.sqlite3")}
