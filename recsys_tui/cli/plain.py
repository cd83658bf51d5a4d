"""Draw replies as plain text."""

from collections.abc import Iterable, Iterator

import click

from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.describe.rows import pick_lines, row
from recsys_tui.chat.lines import BLANK, Line, line
from recsys_tui.chat.reply import Page, Reply, View, failure
from recsys_tui.chat.session import Session
from recsys_tui.progress import quietly

ROWS_SHOWN = 20
NEEDS_SCREEN = {
    "cards": "Rating cards need the full screen: run `recsys-tui` in a terminal.",
    "choose file": "Name the file, as in “import ratings.csv”.",
}


def converse(session: Session, messages: Iterable[str]) -> bool:
    """Print a reply to each message, and return whether all of them worked."""
    conversation, worked = Conversation(session), True
    for message in messages:
        reply = conversation.say(message)
        if reply.effect == "quit":
            break
        if reply.effect:
            reply += failure(NEEDS_SCREEN[reply.effect])
        while job := reply.job:
            _show(session, reply)
            reply = conversation.attempt(lambda: job(quietly)())
        _show(session, reply)
        worked &= not reply.failed
    _show(session, conversation.abandon())
    return worked


def _show(session: Session, reply: Reply) -> None:
    lines = list(reply.lines)
    if reply.page:
        lines += _page(session, reply.page(View()))
    if reply.shows_picks:
        lines += pick_lines(session)
        session.number_picks()
    for each in lines:
        click.echo(str(each), err=reply.failed and each.is_problem)


def _page(session: Session, page: Page) -> Iterator[Line]:
    if not page.subject:
        yield line(page.title)
    yield from page.lines
    if page.heading:
        yield from (BLANK, line(page.heading))
        for subject in page.subjects[:ROWS_SHOWN]:
            yield (page.row(subject) if page.row else row(session, subject))._replace(indent=2)
        if (rest := len(page.subjects) - ROWS_SHOWN) > 0:
            yield line(f"and {rest:,} more", indent=2)
        if not page.subjects:
            yield line(page.empty, indent=2)
