"""Keeping the server's folders out of what users are told about a failed job."""

import re
import sys
from pathlib import Path

from django.conf import settings

from yakugo.messages import Message

# The folders of a path that starts at the root, at a home, or with a dot.
_FOLDERS = re.compile(r"""(?<![^\s'"“‘(\[=])(?:~\w*|\.\.?)?/(?:[^\s/'"]+/)+""")


def without_paths(reason: Message) -> Message:
    """Of each path, only the last name is left."""
    values = {
        name: _shorten(value) if isinstance(value, str) else value
        for name, value in reason.values.items()
    }
    return Message(reason.template, **values)


def _shorten(text: str) -> str:
    # The site's own are known even if they are relative, or hold spaces.
    models = [Path(entry.rpartition("=")[2].strip()) for entry in settings.BASELINE_MODELS]
    known = [settings.HOME, settings.PACKAGE, Path(sys.prefix), *filter(Path.exists, models)]
    for folder in sorted(known, key=lambda path: -len(str(path))):
        if len(folder.parts) > 1:
            text = text.replace(str(folder), f"/…/{folder.name}")
    return _FOLDERS.sub("", text)
