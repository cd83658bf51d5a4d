"""The chat without a screen: for Python, and for the commands of a shell."""

import datetime
from dataclasses import replace
from typing import Any

from recsys_tui import tuning
from recsys_tui.chat.conversation import Conversation
from recsys_tui.chat.person import Person
from recsys_tui.chat.reply import Reply
from recsys_tui.chat.views.json_forms import ratings_json
from recsys_tui.library import Library
from recsys_tui.profile import Profile
from recsys_tui.profile.storage import MemoryStorage


class Chat:
    """A conversation in memory. It has no profile, and downloads, writes and opens nothing."""

    def __init__(self, library: Library, today: datetime.date | None = None) -> None:
        self._conversation = in_memory(library, today)
        self._one_thread = tuning.one_thread()

    def say(self, text: str) -> Reply:
        with self._one_thread():
            return whole_reply(self._conversation, text)

    def ratings(self) -> list[dict[str, Any]]:
        """What has been stored, in the form of `ratings --json`."""
        return ratings_json(self._conversation.person.matches)


def in_memory(library: Library, today: datetime.date | None = None) -> Conversation:
    return Conversation(Person(Profile(storage=MemoryStorage()), library, today))


def whole_reply(conversation: Conversation, text: str) -> Reply:
    """The reply to a message, once any job that it starts is done."""
    reply = conversation.say(text)
    if not reply.job:
        return reply
    last = conversation.finish(reply.job.result())
    return replace(last, lines=[*reply.lines, *last.lines], failed=reply.failed or last.failed)
