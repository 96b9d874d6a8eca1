"""`yakugo demo`."""

import os

import typer

from yakugo_platform.commands.serve import WEB_PROCESSES, Port
from yakugo_platform.commands.site import open_site

app = typer.Typer()


@app.command()
def demo(port: Port = 8000) -> None:
    """Serve a small demo task, and print logins to try it with."""
    # A home of its own keeps the demo's accounts out of a real site.
    os.environ.setdefault("YAKUGO_HOME", "~/.yakugo-demo")
    open_site()
    from yakugo_platform.demo import load_demo
    from yakugo_platform.operations.serving import roles, supervisor, web_server

    listener = web_server.listen("127.0.0.1", port)
    address = web_server.address(listener)
    lines = [f"  {label:<12} {text}" for label, text in load_demo(address).items()]
    print(
        f"Yakugo's demo is at {address}", "", *lines, "", "Ctrl-C stops it.", sep="\n", flush=True
    )
    supervisor.supervise(roles.web(listener, WEB_PROCESSES) | roles.workers() | roles.sweeper())
