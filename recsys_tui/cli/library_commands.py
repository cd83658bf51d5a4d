"""`recsys-tui library`: get, build, choose and describe libraries."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from recsys_tui.errors import UserError
from recsys_tui.progress import Progress


@click.group("library")
def library_command() -> None:
    """Get the full library, or switch between it and the bundled one."""


@library_command.command()
@click.option("--yes", "-y", is_flag=True, help="Accept the terms without being asked.")
@click.option("--movielens-url", metavar="URL", help="A mirror of ml-32m.zip, or of its folder.")
@click.option("--omdb-url", metavar="URL", help="The folder that serves omdb.org's tables.")
@click.option(
    "--zip", "archive", metavar="FILE", type=click.Path(path_type=Path, exists=True),
    help="A copy of ml-32m.zip that you have fetched, zipped or unpacked.",
)  # fmt: skip
@click.option("--omdb-only", is_flag=True, help="Add omdb.org's films to the ratings you have.")
def get(
    yes: bool,
    movielens_url: str | None,
    omdb_url: str | None,
    archive: Path | None,
    omdb_only: bool,
) -> None:
    """Download and build the full library, then use it.

    Wherever ml-32m comes from, it must have GroupLens's published checksums. The addresses can also
    be set as RECSYS_TUI_MOVIELENS_URL and RECSYS_TUI_OMDB_URL.
    """
    from recsys_tui.ingest import full

    if archive and omdb_only:
        raise click.UsageError("Give --zip or --omdb-only, not both.")
    sources = full.Sources.configured(movielens_url, omdb_url)
    order = full.Order.to_get(sources, archive, omdb_only=omdb_only)
    _print(full.offer(order))
    # A script cannot be asked, and its author already has asked, by naming this command.
    asks = not yes and sys.stdin.isatty()
    if asks and not click.confirm("Download it?", err=True):
        raise UserError("Nothing was downloaded.")
    try:
        _build(lambda progress: full.get(progress, order))
    except full.MovieLensUnavailableError as error:
        if not asks:
            raise
        click.echo(error, err=True)
        if not click.confirm(f"{full.MEANWHILE}?", err=True):
            raise UserError("The library in use is unchanged.") from error
        _build(lambda progress: full.get(progress, full.Order.to_get(sources, omdb_only=True)))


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

    _build(lambda progress: full.build_from(movielens, omdb, progress))


@library_command.command()
def rebuild() -> None:
    """Build the full library again from its kept sources, as after an upgrade."""
    from recsys_tui.ingest import full

    _build(full.rebuild)


@library_command.command()
@click.argument("name", type=click.Choice(["bundled", "full"]))
def use(name: str) -> None:
    """Switch libraries. Your ratings come along."""
    from recsys_tui.ingest import registry
    from recsys_tui.library import Library

    registry.use(name)
    library = Library.open()
    click.echo(f"Now using the {name} library, with {len(library):,} films.")
    for notice in library.notices():
        click.echo(notice, err=True)


@library_command.command()
def info() -> None:
    """Describe the library in use: its size, sources and terms."""
    from recsys_tui.cli.opening import open_library
    from recsys_tui.ingest import full

    _print(full.describe(open_library()[0]))


def _build(work: Callable[[Progress], list[str]]) -> None:
    with _progress() as progress:
        lines = work(progress)
    _print(lines)


def _print(lines: list[str]) -> None:
    click.echo("\n".join(lines))


@contextmanager
def _progress() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, a line for each stage. Both go to standard error."""
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:

        def show(stage: str, fraction: float | None) -> None:
            if not bar.tasks or bar.tasks[0].description != stage:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(stage, total=None if fraction is None else 1)
                if not console.is_terminal:
                    click.echo(f"{stage}…", err=True)
            bar.update(bar.task_ids[0], completed=fraction)

        yield show
