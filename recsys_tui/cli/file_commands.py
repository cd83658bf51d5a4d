"""The `import`, `export` and `delete-profile` commands."""

import json
from pathlib import Path

import click

from recsys_tui import tuning

_PATH = click.Path(path_type=Path, readable=False)


@click.command("import")
@click.argument("path", type=_PATH)
@click.option("--scale", type=float, metavar="N", help="What the ratings are out of.")
@click.option(
    "--meaning",
    type=click.Choice(["seen", "watchlist", "liked"]),
    help="What the films with no rating are.",
)
@click.option("--day-first/--month-first", default=None, help="How to read a date like 01/02/2024.")
@click.option("--json", "as_json", is_flag=True, help="Report as JSON, with each unmatched row.")
@click.pass_obj
def import_command(
    profile: str,
    path: Path,
    scale: float | None,
    meaning: str | None,
    day_first: bool | None,
    as_json: bool,
) -> None:
    """Bring in a history from a file, folder or ZIP.

    It can be from Letterboxd, IMDb, Trakt, MovieLens, TMDB, Criticker, Netflix or this program, or
    be your own CSV or JSON.
    """
    from recsys_tui.cli.opening import open_matches
    from recsys_tui.exchange import import_history

    tuning.for_bulk_work()
    matches = open_matches(profile)
    report = import_history(path, matches, scale=scale, meaning=meaning, day_first=day_first)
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
