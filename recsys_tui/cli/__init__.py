"""Arguments, exit codes and plain output. Each command imports what it needs when it runs."""

import gc
import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Any

import click

from recsys_tui.cli.libraries import library_command
from recsys_tui.cli.listing import picks_command, ratings_command
from recsys_tui.cli.transfer import export_command, import_command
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
    commands=[picks_command, ratings_command, import_command, export_command, library_command],
)
@click.option("--profile", default="default", metavar="NAME", help="Whose ratings to use.")
@click.version_option(package_name="recsys-tui")
@click.pass_context
def program(ctx: click.Context, profile: str) -> None:
    """A personal movie picker. With no command it opens the chat, or answers piped lines."""
    ctx.obj = profile
    if ctx.invoked_subcommand != "library":
        _load_numpy_for_small_work()
    if ctx.invoked_subcommand:
        return
    if sys.stdin.isatty() and sys.stdout.isatty():
        from recsys_tui.cli.screen import run_chat

        ctx.exit(run_chat(profile))
    _converse(ctx, sys.stdin)


@program.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", nargs=-1, required=True)
@click.pass_context
def say(ctx: click.Context, text: tuple[str, ...]) -> None:
    """Send one message and print the reply: say loved Alien."""
    _converse(ctx, [" ".join(text)])


def _converse(ctx: click.Context, messages: Iterable[str]) -> None:
    from recsys_tui.chat.session import Session
    from recsys_tui.cli.opening import open_diary
    from recsys_tui.cli.plain import converse

    ctx.exit(0 if converse(Session(open_diary(ctx.obj)), messages) else 1)


def _load_numpy_for_small_work() -> None:
    """Its pool of threads takes longer to start than our sums take, and spins between them."""
    if (name := "OPENBLAS_NUM_THREADS") not in os.environ:
        os.environ[name] = "1"
        import_module("numpy")
        del os.environ[name]  # a library build, in a process of its own, does want the threads


def main() -> None:
    gc.set_threshold(100_000)  # the default spends a tenth of a launch collecting nothing
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # titles and stars do not fit a legacy code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    program(prog_name="recsys-tui")
