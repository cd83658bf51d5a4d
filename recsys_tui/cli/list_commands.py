"""The `picks`, `ratings` and `diary` commands."""

import json
from typing import Any

import click

from recsys_tui.errors import UserError

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.command("picks")
@click.argument("words", nargs=-1)
@click.option("-n", "count", type=click.IntRange(1, 1000), help="How many.  [default: 10]")
@json_option
@click.pass_obj
def picks_command(profile: str, words: tuple[str, ...], count: int | None, as_json: bool) -> None:
    """Print your picks. WORDS narrow them as in the chat: picks 90s comedy."""
    from recsys_tui.chat.views.json_forms import pick_json
    from recsys_tui.cli.plain import open_conversation

    reply = open_conversation(profile).request(" ".join(words), count)
    problems = [str(line) for line in reply.lines if line.is_problem]
    if question := reply.question:
        problems += map(str, [question.prompt, *(choice.label for choice in question.choices)])
    if reply.failed or reply.asks:
        raise UserError("\n".join(problems))
    for problem in problems:
        click.echo(problem, err=True)
    if as_json:
        _print_json([pick_json(pick) for pick in reply.picks])
    elif reply.picks:
        click.echo("\n".join(str(line) for line in reply.printed() if not line.is_problem))


@click.command("ratings")
@json_option
@click.pass_obj
def ratings_command(profile: str, as_json: bool) -> None:
    """Print every film in your profile."""
    from recsys_tui.chat.lines import line
    from recsys_tui.chat.views.json_forms import ratings_json
    from recsys_tui.chat.views.rows import marks
    from recsys_tui.cli.opening import open_matches

    matches = open_matches(profile)
    if as_json:
        _print_json(ratings_json(matches))
        return
    lines = [
        line(f"{entry.date or '':10}  {entry}", "" if film else " · unmatched", right=marks(entry))
        for entry, film in sorted(matches, key=lambda item: item[0].date or "")
    ]
    click.echo("\n".join(map(str, lines)) or "Nothing yet. Try: recsys-tui say alien 5")


@click.command("diary")
@click.option("--year", type=click.IntRange(1, 9999), help="Only this year's.")
@json_option
@click.pass_obj
def diary_command(profile: str, year: int | None, as_json: bool) -> None:
    """Print your viewings, newest first."""
    from datetime import date

    from recsys_tui.chat.views.diary import ALWAYS, viewing_line, viewings
    from recsys_tui.cli.opening import open_matches

    seen = viewings(
        open_matches(profile), (date(year, 1, 1), date(year, 12, 31)) if year else ALWAYS
    )
    if as_json:
        _print_json(
            [
                {
                    "title": (film or entry).title,
                    "year": (film or entry).year,
                    "date": day,
                    "stars": entry.stars,
                }
                for day, entry, film in seen
            ]
        )
    else:
        lines = "\n".join(str(viewing_line(each)) for each in seen)
        click.echo(lines or "No viewings. Try: recsys-tui say saw Heat last Friday")


def _print_json(items: list[dict[str, Any]]) -> None:
    """One item a line: easy to read and to grep, and far quicker to write than an indented dump."""
    lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    click.echo(f"[\n{lines}\n]" if items else "[]")
