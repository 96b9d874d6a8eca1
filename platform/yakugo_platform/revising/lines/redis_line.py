"""Between machines: each worker subscribes to a channel, and Redis sees at once when it dies."""

import logging
import secrets
import time
from collections.abc import Callable
from typing import Any, NoReturn

from redis import Redis, RedisError

LOOK_SECONDS = 0.25
"""How often an asker looks for its worker. One that died is not back within a second."""
KEPT_SECONDS = 30
PAUSE_SECONDS = 1
PING_SECONDS = 5

logger = logging.getLogger(__name__)


class RedisLine:
    def __init__(self, url: str) -> None:
        self.redis: Any = Redis.from_url(
            url, socket_connect_timeout=1, socket_timeout=5, health_check_interval=PING_SECONDS
        )

    def ask(self, worker: str, question: bytes, seconds: float) -> bytes:
        channel, box = _channel(worker), f"yakugo.reply.{secrets.token_hex(16)}".encode()
        deadline = time.monotonic() + seconds
        try:
            if not self.redis.publish(channel, box + b" " + question):
                raise ConnectionRefusedError
            while not (found := self.redis.blpop([box], LOOK_SECONDS)):
                if not self.redis.pubsub_numsub(channel)[0][1]:
                    raise EOFError
                if time.monotonic() > deadline:
                    raise TimeoutError
        except RedisError as error:
            raise ConnectionError from error
        return bytes(found[1])

    def serve(self, worker: str, answer: Callable[[bytes], bytes]) -> NoReturn:
        while True:
            try:
                self._listen(worker, answer)
            except RedisError as error:
                logger.warning("%s waits for Redis: %s", worker, error)
                time.sleep(PAUSE_SECONDS)

    def _listen(self, worker: str, answer: Callable[[bytes], bytes]) -> NoReturn:
        with self.redis.pubsub(ignore_subscribe_messages=True) as subscription:
            subscription.subscribe(_channel(worker))
            while True:
                if message := subscription.get_message(timeout=PING_SECONDS):
                    box, _, question = message["data"].partition(b" ")
                    reply = answer(question)
                    self.redis.pipeline().rpush(box, reply).expire(box, KEPT_SECONDS).execute()


def _channel(worker: str) -> str:
    return f"yakugo.questions.{worker}"
