"""One person's timed requests, and the jobs that they start."""

import time
from collections import defaultdict

from django.test import Client

from benchmarks.common import fastest
from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.tokens import issue_token
from yakugo_platform.jobs.models import Job
from yakugo_platform.jobs.running import run_job
from yakugo_platform.tasks.models import Task
from yakugo_platform.teams.forming import add_member

Times = dict[str, float]


class Visit:
    """An organiser who is also in a team, so that every page has something to show."""

    def __init__(self, task: Task) -> None:
        self.user = User.objects.create_superuser(task.slug)
        add_member(task.teams.earliest("pk"), self.user)
        headers = {"Authorization": f"Bearer {issue_token(self.user, 'Timed')}"}
        self.client = Client(SERVER_NAME="localhost", headers=headers)
        self.client.force_login(self.user)
        self.times: Times = {}

    def post(self, name: str, address: str, /, **form: object) -> None:
        start = time.perf_counter()
        reply = self.client.post(address, form)
        self.times[name] = time.perf_counter() - start
        assert reply.status_code in (200, 202, 302), (address, reply.text)

    def get(self, name: str, address: str) -> None:
        def fetch() -> int:
            reply = self.client.get(address)
            sum(map(len, reply))  # A download may be made as it is read.
            return reply.status_code

        start = time.perf_counter()
        if fetch() == 200:
            first = time.perf_counter() - start
            self.times[name] = first if first > 1 else fastest(fetch)

    def run_jobs(self, cause: str = "") -> None:
        taken = defaultdict(list)
        while job := Job.objects.filter(status="queued").order_by("pk").first():
            taken[f"Job `{job.kind}`{cause}"].append(fastest(lambda pk=job.pk: run_job(pk), 1))
        self.times |= {name: max(self.times.get(name, 0), *each) for name, each in taken.items()}
