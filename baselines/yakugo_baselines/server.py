"""A language model behind any OpenAI-compatible server. This needs no torch."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

import openai

from yakugo.messages import InputError, Message, Progress, examples
from yakugo_baselines.answers import Answer, Answers
from yakugo_baselines.engine import Drafts, Settings
from yakugo_baselines.prompts import translation_in, without_reasoning
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import SERVER_SYSTEMS

SIDE_BY_SIDE = 8
RETRIES = 8
"""The client waits longer each time, or as long as a rate limit's `Retry-After` says."""
_TIMEOUT_SECONDS = 600
_SPARE_TOKENS = 256


class Server:
    """`url` is the API's base, then `#` and the model's name unless the server has only one."""

    systems: Sequence[str] = SERVER_SYSTEMS
    device = "a server"

    def __init__(self, url: str, key: str, answers: Answers) -> None:
        self._url, _, name = url.partition("#")
        self._key, self._answers = key.strip(), answers
        _check_url(self._url)
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError("The server's key has characters that no key can have.")
        self._client = openai.OpenAI(
            base_url=self._url.rstrip("/").removesuffix("/chat/completions"),
            api_key=self._key or "none",  # Or the client would send the user's key for OpenAI.
            default_headers=_only_our_headers(self._key or "none"),
            max_retries=RETRIES,
            timeout=_TIMEOUT_SECONDS,
        )
        self.name = name or self._only_model()

    def write(self, sentences: list[Sentence], settings: Settings, progress: Progress) -> Drafts:
        digests = [self._digest(one) if one.source else "" for one in sentences]
        asked = {digest: one for digest, one in zip(digests, sentences, strict=True) if digest}
        known = {digest: answer for digest in asked if (answer := self._answers.get(digest))}
        progress(len(known), len(asked))
        self._fetch({d: one for d, one in asked.items() if d not in known}, known, progress)
        language = settings.rule.language
        drafts = Drafts(
            [
                digest and translation_in(known[digest].text, one.source, language)
                for digest, one in zip(digests, sentences, strict=True)
            ]
        )
        for answer in known.values():
            drafts.tokens.update(read=answer.tokens_read, written=answer.tokens_written)
        if empty := [i for i, text in enumerate(drafts.outputs) if digests[i] and not text]:
            message = Message(
                "The server gave no translation of lines {lines}.", lines=examples(empty)
            )
            drafts.warnings.append(message)
        return drafts

    def sureness(self, sentences: list[Sentence]) -> list[float]:
        return []

    def _fetch(
        self, wanted: dict[str, Sentence], known: dict[str, Answer], progress: Progress
    ) -> None:
        """Each answer is stored as it comes, also those under way when another request fails."""
        waiting, total = iter(wanted.items()), len(known) + len(wanted)
        running: dict[Future[Answer], str] = {}
        with ThreadPoolExecutor(SIDE_BY_SIDE) as pool:
            try:
                while len(known) < total:
                    for digest, sentence in islice(waiting, SIDE_BY_SIDE - len(running)):
                        running[pool.submit(self._ask, sentence)] = digest
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        digest = running.pop(future)
                        self._answers[digest] = known[digest] = future.result()
                    progress(len(known), total)
            finally:
                for future, digest in running.items():
                    if not future.exception():
                        self._answers[digest] = future.result()

    def _ask(self, sentence: Sentence) -> Answer:
        # The first limit ends a small model's loop. A model that reasons needs more, and no
        # temperature of ours.
        limit = _SPARE_TOKENS + len(sentence.source.encode())
        with self._refusals():
            try:
                answer, is_cut = self._complete(sentence, temperature=0, max_tokens=limit)
                # A token is at least a byte, so less text means that reasoning took the limit.
                if not is_cut or len(without_reasoning(answer.text).encode()) >= limit:
                    return answer
            except openai.BadRequestError:
                answer = Answer("", 0, 0)
            text, read, written = self._complete(sentence)[0]
            return Answer(text, answer.tokens_read + read, answer.tokens_written + written)

    def _complete(self, sentence: Sentence, **options: Any) -> tuple[Answer, bool]:
        chat: Any = sentence.chat
        reply = self._client.chat.completions.create(model=self.name, messages=chat, **options)
        choice, usage = reply.choices[0], reply.usage
        read, written = (usage.prompt_tokens, usage.completion_tokens) if usage else (0, 0)
        answer = Answer(_text_of(choice.message.content), read or 0, written or 0)
        return answer, choice.finish_reason == "length"

    def _digest(self, sentence: Sentence) -> str:
        request = json.dumps([str(self._client.base_url), self.name, sentence.chat])
        return hashlib.sha256(request.encode()).hexdigest()

    def _only_model(self) -> str:
        with self._refusals():
            names = [model.id for model in self._client.with_options(max_retries=1).models.list()]
        if len(names) != 1:
            raise InputError(
                "Name one of the server's models after its URL, as in {example}. It has: {names}.",
                example="…/v1#NAME",
                names=", ".join(names[:20]) or "–",
            )
        return names[0]

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        """No cause is chained: a server may repeat the key, and tracebacks are logged."""
        try:
            yield
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
            raise InputError(
                "The server did not accept the key (status {status}).", status=error.status_code
            ) from None
        except openai.APIStatusError as error:
            said = str(error.body.get("message", "")) if isinstance(error.body, dict) else ""
            raise InputError(
                "The server answered with status {status}. Its answers so far are kept. {cause}",
                status=error.status_code,
                cause=(said.replace(self._key, "…") if self._key else said)[:200],
            ) from None
        except openai.APIConnectionError:
            raise InputError("The server cannot be reached. Its answers so far are kept.") from None
        except (openai.APIError, AttributeError, LookupError, TypeError, ValueError):
            raise InputError(
                "The server does not answer as OpenAI's API does. Its URL usually ends in /v1."
            ) from None


def _check_url(url: str) -> None:
    if "@" in url.split("/")[2] or "?" in url:
        raise InputError("A server's URL takes no password or query. Give its key apart.")
    try:
        parts = urlsplit(url)
        is_whole = parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise InputError("The server's URL needs a host, and any port must be a number.")


def _only_our_headers(key: str) -> dict[str, Any]:
    """The client would tell any server all that the environment holds for OpenAI."""
    lines = os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
    names = {line.partition(":")[0].strip() for line in lines if ":" in line}
    names |= {"OpenAI-Organization", "OpenAI-Project"}
    left_out = {name: openai.omit for name in names if name.lower() != "authorization"}
    return {**left_out, "Authorization": f"Bearer {key}"}


def _text_of(content: Any) -> str:
    """Some servers give parts, with the reasoning in one of its own. JSON may halve a character."""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return (content or "").encode(errors="ignore").decode()
