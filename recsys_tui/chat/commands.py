"""The command table. It feeds dispatch, completion, help, the palette and the key reference."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from recsys_tui.chat.intent import Intent
from recsys_tui.chat.reply import Reply
from recsys_tui.chat.session import Session
from recsys_tui.profile import Entry
from recsys_tui.profile.entry import today

Handler = Callable[[Session, Intent], Reply]
Edit = Callable[[Entry, Intent], Entry]
"""Changes what is stored about one film. A message's edits are saved, and undone, together."""


@dataclass(frozen=True)
class Command:
    name: str
    takes: str
    """What follows `/name`, in the notation of the phrase files."""
    help: str
    """With none, the command answers phrases only, and is listed nowhere."""
    key: str = ""
    """For a command that takes a film, the key on a focused film; otherwise a key for anywhere."""
    label: str = ""
    """Names the key in the footer."""
    aliases: tuple[str, ...] = ()
    handler: Handler | None = None
    edit: Edit | None = None

    def run(self, session: Session, intent: Intent) -> Reply:
        assert self.handler
        return self.handler(session, intent)

    def is_called(self, text: str) -> bool:
        return text.split()[0][1:].casefold() in (self.name, *self.aliases)

    @property
    def hint(self) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: _HINTS.get(slot[1], slot[1]).upper(), self.takes)

    @property
    def on_film(self) -> bool:
        return self.takes.startswith("{film")

    @property
    def needs_words(self) -> bool:
        return self.takes.startswith("{")

    @property
    def slashed(self) -> tuple[str, ...]:
        return tuple(f"/{name} {self.takes}" for name in (self.name, *self.aliases) if self.help)


_HINTS = {"wish": "words", "text": "words", "digits": "number", "company": "names"}
COMMANDS: dict[str, Command] = {}


def command(
    name: str,
    takes: str = "",
    help: str = "",
    *,
    key: str = "",
    label: str = "",
    aliases: tuple[str, ...] = (),
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        COMMANDS[name] = Command(name, takes, help, key, label or name, aliases, handler=handler)
        return handler

    return register


def edit(
    name: str, takes: str, help: str, *, key: str = "", label: str = ""
) -> Callable[[Edit], Edit]:
    def register(change: Edit) -> Edit:
        COMMANDS[name] = Command(name, takes, help, key, label or name, edit=change)
        return change

    return register


def edited(entry: Entry, intents: Sequence[Intent]) -> Entry:
    result = entry
    for intent in intents:
        edit = COMMANDS[intent.command].edit
        assert edit
        result = edit(result, intent)
    return result._replace(date=today()) if result != entry and not result.stars else result


def listed_commands() -> list[Command]:
    return [each for each in COMMANDS.values() if each.help]


def matching_commands(typed: str) -> list[Command]:
    """Commands whose name has these letters in order; those that start with them come first."""
    typed = typed.casefold()
    letters = re.compile(".*?".join(map(re.escape, typed[:20])))
    found = [c for c in listed_commands() if any(map(letters.search, (c.name, *c.aliases)))]
    return sorted(found, key=lambda each: (each.name != typed, not each.name.startswith(typed)))


def key_name(key: str) -> str:
    return key.replace("ctrl+", "^")
