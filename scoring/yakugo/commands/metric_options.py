"""The options that bring outside metrics and configure learned ones, for any command."""

from collections.abc import Iterable
from typing import Annotated

import typer

from yakugo.messages import InputError

_COMMAND, _OPTION = "NAME=COMMAND", "NAME.OPTION=VALUE"

MetricCommands = Annotated[
    list[str] | None,
    typer.Option(
        "--metric-command",
        metavar=_COMMAND,
        help="Also score with this command. It reads JSON Lines, and prints a number a line.",
    ),
]
MetricOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--metric-option", metavar=_OPTION, help="Such as bertscore.layer=9 or comet.timeout=60."
    ),
]


def commands_of(given: Iterable[str] | None) -> dict[str, str]:
    commands: dict[str, str] = {}
    for text in given or ():
        name, equals, command = text.partition("=")
        if not equals:
            raise InputError("Write “{text}” as {form}.", text=text, form=_COMMAND)
        if commands.setdefault(name, command) != command:
            raise InputError("Two commands are named “{name}”.", name=name)
    return commands


def options_of(given: Iterable[str] | None) -> dict[str, dict[str, str]]:
    options: dict[str, dict[str, str]] = {}
    for text in given or ():
        setting, equals, value = text.partition("=")
        name, _, option = setting.rpartition(".")
        if not (equals and name):
            raise InputError("Write “{text}” as {form}.", text=text, form=_OPTION)
        options.setdefault(name, {})[option.strip()] = value
    return options
