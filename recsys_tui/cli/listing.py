"""The `picks` and `ratings` commands."""

import json
from typing import TYPE_CHECKING, Any

import click

from recsys_tui.errors import UserError

if TYPE_CHECKING:
    from recsys_tui.chat.session import Session
    from recsys_tui.taste import Pick

_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_RATING_FIELDS = "title year movielens imdb stars date seen liked watchlist declined"


@click.command("picks")
@click.argument("words", nargs=-1)
@click.option("-n", "count", type=click.IntRange(1, 1000), help="How many.  [default: 10]")
@_json_option
@click.pass_obj
def picks_command(profile: str, words: tuple[str, ...], count: int | None, as_json: bool) -> None:
    """Print your picks. WORDS narrow them as in the chat: picks 90s comedy."""
    from dataclasses import replace

    from recsys_tui.chat.describe.rows import pick_lines, picks_heading, until_personal
    from recsys_tui.chat.session import Session
    from recsys_tui.cli.opening import open_diary

    session = Session(open_diary(profile))
    if words:
        _narrow(session, " ".join(words))
    session.request = replace(session.request, count=count or session.request.count)
    if as_json:
        _print_json([_described(pick) for pick in session.picks])
    elif session.picks:
        lines = [picks_heading(session), until_personal(session), *map(str, pick_lines(session))]
        click.echo("\n".join(filter(None, lines)))


@click.command("ratings")
@_json_option
@click.pass_obj
def ratings_command(profile: str, as_json: bool) -> None:
    """Print every film in your profile."""
    from recsys_tui.cli.opening import open_diary

    items = sorted(open_diary(profile), key=lambda item: item[0].date or "")
    if as_json:
        fields = _RATING_FIELDS.split()
        _print_json(
            [{f: getattr(e, f) for f in fields} | {"matched": bool(film)} for e, film in items]
        )
        return

    from recsys_tui.chat.describe.rows import standing
    from recsys_tui.chat.lines import line

    rows = [
        str(
            line(
                f"{entry.date or '':10}  {entry}",
                "" if film else " · unmatched",
                right=standing(entry),
            )
        )
        for entry, film in items
    ]
    click.echo("\n".join(rows) or "Nothing yet. Try: recsys-tui say alien 5")


def _narrow(session: "Session", words: str) -> None:
    """Apply a request, and nothing else: this command never stores anything."""
    from recsys_tui.chat.conversation import Conversation

    reply = Conversation(session).request(words)
    problems = [str(each) for each in reply.lines if each.is_problem]
    for question in reply.questions:
        problems += map(str, [question.prompt, *(choice.label for choice in question.choices)])
    if reply.failed or reply.questions:
        raise UserError("\n".join(problems))
    for problem in problems:
        click.echo(problem, err=True)


def _described(pick: "Pick") -> dict[str, Any]:
    facts = ("title", "year", "movielens", "imdb", "genres", "runtime", "directors")
    parts = [{"kind": part.kind, "label": part.label, "value": part.value} for part in pick.parts]
    ranking = {"score": pick.score, "stars": pick.stars, "parts": parts, "reason": pick.reason}
    return {fact: getattr(pick.film, fact) for fact in facts} | ranking


def _print_json(items: list[dict[str, Any]]) -> None:
    """One item a line: easy to read and to grep, and far quicker to write than an indented dump."""
    lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    click.echo(f"[\n{lines}\n]" if items else "[]")
