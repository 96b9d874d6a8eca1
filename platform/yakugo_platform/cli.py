"""The `yakugo` command. Only the module of the chosen subcommand is imported."""

import os
import sys
from importlib import import_module

import typer

from yakugo.messages import InputError

# Each module has a Typer `app` that holds the commands named here.
COMMANDS = {
    "score": "yakugo.commands.score",
    "rank": "yakugo.commands.rank",
    "hter": "yakugo.commands.hter",
    "post-edits": "yakugo.commands.hter",
    "correlate": "yakugo.commands.correlate",
    "terms": "yakugo.commands.terms",
    "submit": "yakugo.commands.submit",
    "estimate": "yakugo_learned.commands.estimate",
    "train-estimator": "yakugo_learned.commands.estimate",
    "translate": "yakugo_baselines.commands.translate",
    "train": "yakugo_baselines.commands.train",
    "demo": "yakugo_platform.commands.demo",
    "serve": "yakugo_platform.commands.serve",
    "worker": "yakugo_platform.commands.serve",
    "sweeper": "yakugo_platform.commands.serve",
    "task": "yakugo_platform.commands.records",
    "team": "yakugo_platform.commands.records",
    "user": "yakugo_platform.commands.records",
    "backup": "yakugo_platform.commands.backup",
    "restore": "yakugo_platform.commands.backup",
}


def main() -> None:
    # NumPy's arrays are small here, and its threads spin for seconds when the cores are busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What is printed is often saved and read back, so it is UTF-8 in any locale.
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    app = typer.Typer(
        help="Run a shared task on restricted translation.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    chosen = COMMANDS.get(sys.argv[1]) if len(sys.argv) > 1 else None
    for module in [chosen] if chosen else dict.fromkeys(COMMANDS.values()):
        app.add_typer(import_module(module).app)
    try:
        app(prog_name="yakugo")
    except InputError as error:
        sys.exit(f"Error: {error}")
