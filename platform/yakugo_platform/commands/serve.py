"""`yakugo serve`, `yakugo worker` and `yakugo sweeper`."""

from enum import StrEnum
from typing import Annotated

import typer

from yakugo_platform.commands.site import open_site, set_up

app = typer.Typer()

WEB_PROCESSES = 2
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]


class QueueName(StrEnum):
    scoring = "scoring"
    analysis = "analysis"
    gpu = "gpu"
    mail = "mail"
    revising = "revising"


@app.command()
def serve(
    port: Port = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    processes: Annotated[int, typer.Option(min=1, help="Web processes.")] = WEB_PROCESSES,
    web_only: Annotated[
        bool, typer.Option("--web-only", help="The workers and the sweeper run elsewhere.")
    ] = False,
) -> None:
    """Run the site: the web server, a worker for each queue, and the sweeper."""
    open_site()
    from yakugo_platform.operations.serving import roles, supervisor, web_server

    listener = web_server.listen(host, port)
    print(f"Yakugo is at {web_server.address(listener)}", flush=True)
    background = {} if web_only else roles.workers() | roles.sweeper()
    supervisor.supervise(roles.web(listener, processes) | background)


@app.command()
def worker(
    queue: Annotated[
        list[QueueName] | None, typer.Option(help="By default, all but gpu and revising.")
    ] = None,
    processes: Annotated[
        int | None,
        typer.Option(min=1, help="Processes for each queue. By default 2 for scoring, else 1."),
    ] = None,
) -> None:
    """Run workers, on this machine or on any that reaches the database and the broker."""
    set_up()
    from yakugo_platform.operations.serving import roles, supervisor

    queues = queue or [QueueName.scoring, QueueName.analysis, QueueName.mail]
    supervisor.supervise(roles.workers([name.value for name in queues], processes))


@app.command()
def sweeper() -> None:
    """Queue again whatever a dead worker or broker dropped. `serve` includes this."""
    set_up()
    from yakugo_platform.operations.serving import roles, supervisor

    supervisor.supervise(roles.sweeper())
