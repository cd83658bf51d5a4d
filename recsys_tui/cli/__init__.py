"""Arguments, exit codes and plain output. Each command imports what it needs when it runs."""

import io
import os
import sys
from typing import Any

import click

from recsys_tui import tuning
from recsys_tui.cli.file_commands import delete_profile_command, export_command, import_command
from recsys_tui.cli.library_commands import library_command
from recsys_tui.cli.list_commands import diary_command, json_option, picks_command, ratings_command
from recsys_tui.errors import UserError


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    "recsys-tui",
    cls=_Program,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        *(picks_command, ratings_command, diary_command, import_command, export_command),
        *(library_command, delete_profile_command),
    ],
)
@click.option("--profile", default="default", metavar="NAME", help="Whose ratings to use.")
@click.version_option(package_name="recsys-tui")
@click.pass_context
def program(ctx: click.Context, profile: str) -> None:
    """A personal movie picker. With no command it opens the chat, or answers piped lines."""
    ctx.obj = profile
    if ctx.invoked_subcommand != "library":
        tuning.for_small_arrays()
    if ctx.invoked_subcommand:
        return
    if sys.stdin.isatty() and sys.stdout.isatty():
        from recsys_tui.cli.screen import run_chat

        ctx.exit(run_chat(profile))
    from recsys_tui.cli.plain import converse, open_conversation

    ctx.exit(0 if converse(open_conversation(profile), sys.stdin) else 1)


@program.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", nargs=-1, required=True)
@json_option
@click.pass_context
def say(ctx: click.Context, text: tuple[str, ...], as_json: bool) -> None:
    """Send one message and print the reply: say loved Alien."""
    from recsys_tui.cli.plain import converse, open_conversation, say_as_json

    conversation, message = open_conversation(ctx.obj), " ".join(text)
    worked = say_as_json(conversation, message) if as_json else converse(conversation, [message])
    ctx.exit(0 if worked else 1)


def main() -> None:
    tuning.for_launch()
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if (stream := getattr(sys, name)) is None:  # it was closed before the launch
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):  # titles and stars do not fit a legacy code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        tuning.with_roomy_stack(lambda: program(prog_name="recsys-tui"))
    except OSError as error:
        # Python would try the unwritten output again as it exits, and report that as a bug.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(f"Error: {error.filename or 'Input or output failed'}: {error.strerror}.")
