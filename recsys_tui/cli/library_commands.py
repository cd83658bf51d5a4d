"""`recsys-tui library`: get, build, choose and describe libraries."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from recsys_tui.errors import UserError


@click.group("library")
def library_command() -> None:
    """Get the full library, or switch between it and the bundled one."""


@library_command.command()
@click.option("--yes", "-y", is_flag=True, help="Accept the terms without being asked.")
@click.option("--movielens-url", metavar="URL", help="The folder that serves ml-32m.zip.")
@click.option("--omdb-url", metavar="URL", help="The folder that serves omdb.org's tables.")
def get(yes: bool, movielens_url: str | None, omdb_url: str | None) -> None:
    """Download and build the full library, then use it.

    The addresses can also be set as RECSYS_TUI_MOVIELENS_URL and RECSYS_TUI_OMDB_URL.
    """
    from recsys_tui.ingest import full

    sources = full.Sources.configured(movielens_url, omdb_url)
    _print(full.offer(sources))
    # A script cannot be asked, and its author already has asked, by naming this command.
    if not yes and sys.stdin.isatty() and not click.confirm("Download it?", err=True):
        raise UserError("Nothing was downloaded.")
    with _progress() as progress:
        lines = full.get(progress, sources)
    _print(lines)


@library_command.command()
@click.argument("movielens", type=click.Path(path_type=Path))
@click.option(
    "--omdb", metavar="FOLDER", type=click.Path(path_type=Path), help="omdb.org's .csv.bz2 tables."
)
def build(movielens: Path, omdb: Path | None) -> None:
    """Build the full library from local files, then use it.

    MOVIELENS is a release in the CSV layout, such as ml-32m, zipped or unpacked.
    """
    from recsys_tui.ingest import full

    with _progress() as progress:
        lines = full.build_from(movielens, omdb, progress)
    _print(lines)


@library_command.command()
@click.argument("name", type=click.Choice(["bundled", "full"]))
def use(name: str) -> None:
    """Switch libraries. Your ratings come along."""
    from recsys_tui.ingest import registry
    from recsys_tui.library import Library

    registry.use(name)
    library = Library.open()
    click.echo(f"Now using the {name} library, with {len(library):,} films.")


@library_command.command()
def info() -> None:
    """Describe the library in use: its size, sources and terms."""
    from recsys_tui.ingest import full
    from recsys_tui.library import Library

    _print(full.describe(Library.open()))


def _print(lines: list[str]) -> None:
    click.echo("\n".join(lines))


@contextmanager
def _progress() -> Iterator[Callable[[str, float | None], None]]:
    """A bar on a terminal; elsewhere, a line for each stage. Both go to standard error."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:

        def show(stage: str, fraction: float | None) -> None:
            if not bar.tasks or bar.tasks[0].description != stage:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(stage, total=None if fraction is None else 1)
                if not console.is_terminal:
                    click.echo(f"{stage}…", err=True)
            bar.update(bar.task_ids[0], completed=fraction)

        yield show
