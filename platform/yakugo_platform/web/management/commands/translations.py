from typing import Any

import polib
from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import makemessages

CATALOGUE = settings.PACKAGE / "locale/ja/LC_MESSAGES/django.po"


class Command(makemessages.Command):
    help = "Bring the Japanese catalogue up to date and compile it. Needs GNU gettext."
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *(f"--keyword={name}" for name in ("InputError", "Forbidden", "CommandFailed", "Message")),
    ]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *arguments: Any, **options: Any) -> None:
        options |= {
            "locale": ["ja"],
            "ignore_patterns": ["tests", "benchmarks", "fixtures", "docs", "commands"],
            "no_location": True,
            "no_obsolete": True,
            "no_wrap": True,
        }
        super().handle(*arguments, **options)
        catalogue = polib.pofile(str(CATALOGUE), wrapwidth=0)
        catalogue.metadata.pop("POT-Creation-Date", None)
        catalogue.save()
        catalogue.save_as_mofile(str(CATALOGUE.with_suffix(".mo")))
        if missing := [entry.msgid for entry in catalogue if not entry.translated()]:
            raise CommandError("\n".join([f"Translate these in {CATALOGUE}:", *missing]))
