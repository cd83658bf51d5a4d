"""The `import`, `export` and `delete-profile` commands."""

import json
from pathlib import Path
from typing import Any

import click

from recsys_tui import tuning

_PATH = click.Path(path_type=Path, readable=False)


def _pairs(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in text for text in texts):
        raise click.BadParameter(f"write it as {option.metavar}")
    pairs = (text.rpartition("=") for text in texts)
    return {name.strip(): value.strip().lower() for name, _, value in pairs}


@click.command("import")
@click.argument("path", type=_PATH)
@click.option(
    "--list", "list_name", metavar="NAME", help="Put the films on this list, and mark nothing else."
)
@click.option("--scale", type=float, metavar="N", help="What the ratings are out of.")
@click.option(
    "--meaning",
    type=click.Choice(["seen", "watchlist", "liked", "list"]),
    help="What the films with no rating are.",
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_pairs,
    metavar="HEADING=FACT",
    help="What a column holds: title, year, rating, watched, status, note, ignore and others.",
)
@click.option(
    "--status",
    "statuses",
    multiple=True,
    callback=_pairs,
    metavar="WORD=MEANING",
    help="What a status means: seen, watchlist, liked, declined or ignore.",
)
@click.option("--whose", metavar="NAME", help="Your profile, in a Netflix account's export.")
@click.option("--day-first/--month-first", default=None, help="How to read a date like 01/02/2024.")
@click.option("--json", "as_json", is_flag=True, help="Report as JSON, with each unmatched row.")
@click.pass_obj
def import_command(profile: str, /, path: Path, as_json: bool, **answers: Any) -> None:
    """Bring in a history from a file, folder or ZIP, or a folder of videos that you own.

    It can be from Letterboxd, IMDb, Trakt, Netflix, other services or this program, or be your own
    list, table or workbook.
    """
    from recsys_tui.cli.opening import open_matches
    from recsys_tui.exchange import import_history

    tuning.for_bulk_work()
    report = import_history(path, open_matches(profile), **answers)
    click.echo(json.dumps(report.to_json(), indent=2) if as_json else "\n".join(report.lines()))


@click.command("export")
@click.argument("path", type=_PATH)
@click.option(
    "--format",
    type=click.Choice(["json", "csv", "letterboxd"]),
    help="By default, as PATH ends. Only json holds everything.",
)
@click.option("--overwrite", is_flag=True, help="Replace files that are already there.")
@click.pass_obj
def export_command(profile: str, path: Path, format: str | None, overwrite: bool) -> None:
    """Write your ratings and marks to a file."""
    from recsys_tui.cli.opening import open_matches
    from recsys_tui.exchange import export_history
    from recsys_tui.text import clean

    matches = open_matches(profile)
    picks = []
    if format == "letterboxd":
        from recsys_tui.cli.plain import open_conversation

        picks = [pick.film for pick in open_conversation(profile).request("").picks]
    for written in export_history(path, matches, format, picks=picks, overwrite=overwrite):
        click.echo(f"Wrote {clean(str(written))}")


@click.command("delete-profile")
@click.argument("name", required=False)
@click.option("--yes", "-y", is_flag=True, help="Delete it without being asked.")
@click.pass_obj
def delete_profile_command(profile: str, name: str | None, yes: bool) -> None:
    """Delete a profile, with its spare copies, typed messages and undo."""
    from recsys_tui.profile import deletion

    question = deletion.warning(name or profile)
    if not yes:
        click.confirm(question, abort=True, err=True)
    click.echo(deletion.delete(name or profile))
