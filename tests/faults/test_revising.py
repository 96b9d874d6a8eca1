"""A real revising worker, apart from the web server, on both stacks."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.faults.site import descendants
from tests.live import wait_for

WRITER = """
from tests.platform.revising.writing import new_writer
from yakugo_platform.accounts.models import User
from yakugo_platform.tasks.models import TestSet
organiser = User.objects.get(username="organiser")
test_set = TestSet.objects.get(track__slug="ja-en")
print(new_writer(organiser, test_set, model="kyoto").get_absolute_url())
"""


def has_torch(pid):
    return "libtorch" in Path(f"/proc/{pid}/maps").read_text()


def test_a_worker_that_hangs_and_dies_holds_up_nothing_and_comes_back(site, request):
    link = site.python(WRITER)

    def step():
        return site.post(f"{link}steps/", data={"action": "start", "line": 1}).json()

    def reason():
        return step().get("obstacle", {}).get("reason", "")

    with site.serving("--web-only", "--processes", "1") as web:
        assert "No worker" in reason()
        with site.running("worker", "--queue", "revising") as supervisor:
            first = wait_for(lambda: step().get("revised"), pause=0.5)
            assert not any(map(has_torch, descendants(web.pid)))
            [worker] = filter(has_torch, descendants(supervisor.pid))

            os.kill(worker, signal.SIGSTOP)
            with ThreadPoolExecutor(12) as pool:
                asked = [pool.submit(reason) for _ in range(12)]
                wait_for(lambda: sum(each.done() for each in asked) == 10)
                assert site.upload().status_code == 202 and site.rate().status_code == 204
                os.kill(worker, signal.SIGKILL)
            reasons = [each.result() for each in asked]
            assert sum("busy" in each for each in reasons) == 10
            assert sum("stopped, or was cut off" in each for each in reasons) == 2
            assert wait_for(lambda: step().get("revised"), pause=0.5) == first

            if "REDIS_URL" in site.environment:
                redis = request.getfixturevalue("redis")
                redis.stop()
                assert "cut off" in reason()
                redis.start()
                assert wait_for(lambda: step().get("revised"), pause=0.5) == first
