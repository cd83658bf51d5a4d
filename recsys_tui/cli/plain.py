"""Draw replies as plain text, or as JSON."""

import json
from collections.abc import Iterable

import click

from recsys_tui.chat.api import whole_reply
from recsys_tui.chat.command import Need
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Reply
from recsys_tui.chat.views.json_forms import pick_json, ratings_json
from recsys_tui.cli.opening import open_profile


def open_conversation(name: str) -> Conversation:
    return Conversation(Person(*open_profile(name)), has=[Need.COMPUTER])


def converse(conversation: Conversation, messages: Iterable[str]) -> bool:
    """Print a reply to each message, and return whether all of them worked."""
    worked = True
    for message in messages:
        reply = whole_reply(conversation, message)
        _print(reply)
        worked &= not reply.failed
        if reply.quits:
            break
    _print(conversation.close())
    return worked


def say_as_json(conversation: Conversation, message: str) -> bool:
    person = conversation.person
    before = set(person.matches)
    reply = whole_reply(conversation, message)
    answer = {
        "text": reply.text,
        "asks": reply.asks,
        "picks": [pick_json(pick) for pick in reply.picks],
        "stored": ratings_json(item for item in person.matches if item not in before),
    }
    click.echo(json.dumps(answer, ensure_ascii=False))
    return not reply.failed


def _print(reply: Reply) -> None:
    for line in reply.printed():
        click.echo(str(line), err=reply.failed and line.is_problem)
