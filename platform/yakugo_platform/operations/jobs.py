"""Sending a letter. It has a queue of its own, so a silent mail server holds up only mail."""

import re
import smtplib
from collections.abc import Collection, Iterator

from django.conf import settings
from django.core.mail import get_connection

from yakugo.messages import InputError, Message, Progress
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.jobs.running import TryAgain
from yakugo_platform.operations.models import Letter


def _describe(ids: Collection[int]) -> Iterator[Subject]:
    for letter in Letter.objects.filter(pk__in=ids):
        yield Subject(letter.pk, letter.addresses)


def _destroy(letter_id: int, reason: Message | None = None) -> None:
    Letter.objects.filter(pk=letter_id).delete()


@job("mail", Queue.MAIL, on_failure=_destroy, describe=_describe)
def send_letter(letter_id: int, progress: Progress) -> None:
    if not (letter := Letter.objects.filter(pk=letter_id).first()):
        return
    try:
        get_connection(settings.MAIL_BACKEND).send_messages([letter.message()])
    except OSError as error:
        # A server may quote the link that it objects to.
        cause = re.sub(r"https?://\S+", "[hidden]", str(error))
        refusal = InputError(
            "The mail to {address} was not sent: {cause}", address=letter.addresses, cause=cause
        )
        raise refusal if _is_final(error) else TryAgain(refusal.message) from None
    _destroy(letter_id)


def _is_final(error: OSError) -> bool:
    """The server refuses this very mail. A wrong password or sender can still be mended."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
